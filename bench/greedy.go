package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/protocol"
)

// What one greedy guest does to everybody else. The server has its usual limits, and all share one address, which is the worst case.

// A greed sets up what a guest needs, and returns what they then do. That returns what else there is to report.
type greed func(context.Context, *running) (func() (string, error), error)

func measureGreed(only *regexp.Regexp) error {
	fmt.Println("| One guest | Another room's moves: median, p99, worst | Memory at most | |\n|---|---|---|---|")
	for _, row := range []struct {
		title string
		greed greed
	}{
		{"Does nothing", besideAnEvening(0)},
		{"Follows `changes` on 1,000 sockets, each with a query of its own", besideAnEvening(1000)},
		{"Lists 50 past arenas of 1,000, 300 times at once", listPastArenas},
		{"Resets 60 rooms to new custom sizes with balanced openings", resetToNewSizes},
		{"Makes a round robin of 128, with 100 games a match and one opening of 398 moves, and plays it flat out", playLongOpenings},
	} {
		if !only.MatchString(row.title) {
			continue
		}
		if err := measureOneGreed(row.title, row.greed); err != nil {
			return fmt.Errorf("%s: %w", row.title, err)
		}
	}
	return nil
}

func measureOneGreed(title string, setUp greed) error {
	limited := contenders[0]
	limited.command = func(port, dataDir string) []string {
		return slices.DeleteFunc(contenders[0].command(port, dataDir), func(flag string) bool { return flag == "--no-rate-limits" })
	}
	server, err := limited.start()
	if err != nil {
		return err
	}
	defer server.stop()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	beGreedy, err := setUp(ctx, server)
	if err != nil {
		return err
	}

	bystanders, done := &bystanders{running: server}, make(chan struct{})
	var playing errgroup.Group
	if err := bystanders.sitDown(ctx); err != nil {
		return err
	}
	playing.Go(func() error { return bystanders.play(ctx, done) })
	remark, err := beGreedy()
	close(done)
	if err = errors.Join(err, playing.Wait()); err != nil {
		return err
	}
	slices.Sort(bystanders.took)
	at := func(share float64) float64 {
		return bystanders.took[int(share*float64(len(bystanders.took)-1))].Seconds() * 1000
	}
	fmt.Printf("| %s | %.1f, %.1f, %.1f ms | %.0f MiB | %s |\n", title, at(0.5), at(0.99), at(1), bystanders.mostKiB/1024, remark)
	return nil
}

// bystanders play in a room of their own, and time each move until its ack.
type bystanders struct {
	*running
	seats   map[protocol.Mark]*client.Conn
	took    []time.Duration
	mostKiB float64
}

func (b *bystanders) sitDown(ctx context.Context) error {
	invite, err := b.host().CreateRoom(ctx, protocol.Options{})
	b.seats = map[protocol.Mark]*client.Conn{}
	for _, mark := range protocol.Marks {
		if err == nil {
			b.seats[mark], err = b.newcomer("Bystander "+string(mark)).Join(ctx, invite.Room, client.JoinOptions{})
		}
	}
	return err
}

func (b *bystanders) play(ctx context.Context, done <-chan struct{}) error {
	const moveEvery = 20 * time.Millisecond
	for last := b.seats[protocol.X]; ; {
		state, command := last.State(), protocol.Command{Type: protocol.CommandReset}
		if state.Turn != "" {
			last, command = b.seats[state.Turn], state.Move(state.Legal[0])
		}
		began := time.Now()
		if err := last.Do(ctx, command); err != nil {
			return err
		}
		b.took, b.mostKiB = append(b.took, time.Since(began)), max(b.mostKiB, b.residentKiB())
		select {
		case <-done:
			return nil
		case <-time.After(moveEvery):
		}
	}
}
