package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// failover measures how long a cluster takes to recover from losing a node. It kills the oldest of
// three nodes, which runs an arena tournament and owns a room. The arena's entrants are connected
// to the other two nodes.
func failover(ctx context.Context) error {
	ctx, stop := context.WithTimeout(ctx, 2*time.Minute)
	defer stop()
	database, err := pgtest.Launch()
	if err != nil {
		return err
	}
	defer database.Close()
	node := contenders[0]
	node.command = func(port, _ string) []string {
		return []string{ourBuild, "--addr", "127.0.0.1:" + port, "--database-url", database.URL, "--no-rate-limits", "--log-level", "error"}
	}
	var nodes [3]*running
	for i := range nodes {
		if nodes[i], err = node.start(); err != nil {
			return err
		}
		defer nodes[i].stop()
	}

	var entrants []client.Client
	for number := range 40 {
		entrants = append(entrants, nodes[1+number%2].newGuest(fmt.Sprint("Guest ", number)))
	}
	arena, err := openArena(ctx, nodes[1].newGuest("Organiser"), entrants, 6*time.Second)
	for _, entrant := range entrants {
		go func() { _, _ = entrant.PlayTournament(ctx, arena, randomMoveAfter(time.Second)) }()
	}
	time.Sleep(25 * time.Second)
	lost, lostErr := openTimedGame(ctx, nodes[0])
	kept, keptErr := openTimedGame(ctx, nodes[1])
	if err = errors.Join(err, lostErr, keptErr); err != nil {
		return err
	}

	nodes[0].end(os.Kill)
	killed := time.Now()
	var playsAfter, pairsAfter, clocksStand time.Duration
	var watching errgroup.Group
	watching.Go(func() error {
		lost.player.URL = nodes[2].url
		_, err := lost.player.Play(ctx, lost.State().Room, client.PlayOptions{Strategy: randomMoveAfter(0), Until: func(s protocol.State) bool { return s.Ply > 1 }})
		playsAfter = time.Since(killed)
		return err
	})
	watching.Go(func() error {
		before, err := latestMatch(ctx, entrants[0], arena)
		for now := before; now == before && err == nil; time.Sleep(50 * time.Millisecond) {
			now, err = latestMatch(ctx, entrants[0], arena)
		}
		pairsAfter = time.Since(killed)
		return err
	})
	watching.Go(func() error {
		clocksStand = kept.timeStood(15 * time.Second)
		// Check that the socket is alive, as a lost socket would not show the clock stopping
		// either.
		return kept.Do(ctx, kept.State().Move(0))
	})
	err = watching.Wait()
	fmt.Printf("| A node of three is killed | Seconds |\n|---|---|\n| Its room plays again | %.1f |\n| Its arena pairs again | %.1f |\n| The others' clocks stand | %.1f |\n",
		playsAfter.Seconds(), pairsAfter.Seconds(), clocksStand.Seconds())
	return err
}

// A timedGame is a game on one device, with its clock running.
type timedGame struct {
	*client.Conn
	player client.Client
}

func openTimedGame(ctx context.Context, node *running) (game timedGame, err error) {
	game.player = node.newGuest("Ana")
	invite, err := game.player.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentLocal, Clock: &protocol.TimeControl{InitialMS: 600_000}})
	if err == nil {
		game.Conn, err = game.player.Join(ctx, invite.Room, client.JoinOptions{})
	}
	if err == nil {
		err = game.Do(ctx, game.State().Move(4))
	}
	return game, err
}

// timeStood watches the game's clock throughout window, and returns how long it was stopped. That
// may be 0, if the cluster evicts the killed node as soon as it is late to renew its lease.
func (game timedGame) timeStood(window time.Duration) (stood time.Duration) {
	const step = 50 * time.Millisecond
	looks := time.Tick(step)
	for range window / step {
		if <-looks; game.State().Clock.Running == "" {
			stood += step
		}
	}
	return stood
}
