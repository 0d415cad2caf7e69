package main

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
	"tttd/internal/bots/load"
	"tttd/protocol"
)

const soakTables = 50

// soak looks for leaks. Throughout the duration, people come, play a publicly listed game and
// leave, while sockets follow the lobby and the wall (the big screen of live games). It checks
// every game's record, and prints the server's memory and goroutines five times.
func soak(duration time.Duration) error {
	server, err := contenders[0].start()
	if err != nil {
		return err
	}
	defer server.stop()
	group, ctx := errgroup.WithContext(context.Background())
	end := time.Now().Add(duration)
	var games, frames atomic.Int64

	for _, feed := range []string{"lobby", "wall"} {
		socket, err := load.Dial(ctx, server.url+"/api/v1/"+feed+"/ws", false)
		if err != nil {
			return err
		}
		defer socket.Close()
		group.Go(func() error {
			return socket.ReadUntil(ctx, func([]byte) (bool, error) {
				frames.Add(1)
				return time.Now().After(end), nil
			})
		})
	}
	for range soakTables {
		group.Go(func() error {
			for ; time.Now().Before(end); games.Add(1) {
				if err := visit(ctx, client.Client{URL: server.url, HTTP: load.HTTP}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		fmt.Println("| After | Games, each checked | Lobby and wall frames | Resident MiB | Goroutines |\n|---|---|---|---|---|")
		for part := time.Duration(1); part <= 5 && ctx.Err() == nil; part++ {
			time.Sleep(time.Until(end.Add(duration*part/5 - duration - time.Second)))
			goroutines, err := countGoroutines(server.url)
			if err != nil {
				return err
			}
			fmt.Printf("| %v | %d | %d | %.0f | %d |\n", duration*part/5, games.Load(), frames.Load(), server.residentKiB()/1024, goroutines)
		}
		return nil
	})
	return group.Wait()
}

// visit plays one game, in which a spectator comes and goes at every move, and checks its record.
func visit(ctx context.Context, guest client.Client) error {
	invite, err := guest.CreateRoom(ctx, protocol.Options{Listed: true, Rated: true})
	if err != nil {
		return err
	}
	var players [2]*client.Conn
	for i := range players {
		players[i], err = guest.Join(ctx, invite.Room, client.JoinOptions{})
		if err != nil {
			return err
		}
		defer players[i].Close()
	}
	moves := []int{0, 3, 1, 4, 2}
	for ply, cell := range moves {
		spectator, err := guest.Join(ctx, invite.Room, client.JoinOptions{Watch: true})
		if err != nil {
			return err
		}
		time.Sleep(400 * time.Millisecond)
		err = players[ply%2].Do(ctx, spectator.State().Move(cell))
		spectator.Close()
		if err != nil {
			return err
		}
	}
	game, err := guest.Game(ctx, players[0].State().GameID)
	if err == nil && (!slices.Equal(game.Moves, moves) || game.Result == nil) {
		err = fmt.Errorf("game %s has the moves %v", game.GameID, game.Moves)
	}
	return err
}

func countGoroutines(url string) (int, error) {
	var metrics strings.Builder
	if err := ask(context.Background(), http.MethodGet, url+"/metrics", hostToken, &metrics); err != nil {
		return 0, err
	}
	return strconv.Atoi(regexp.MustCompile(`(?m)^go_goroutines (\d+)`).FindStringSubmatch(metrics.String())[1])
}
