package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tttd/client"
)

const arenaEntrants, readersAtOnce = 100, 24

// longArenas measures how the cost of an arena grows with the matches that it has had.
func longArenas(ctx context.Context) error {
	fmt.Println("| An arena of 100 with the wall, after | First read | CPU | Memory | Matches in 30 s |\n|---|---|---|---|---|")
	for _, matches := range []int{0, 50_000, 500_000} {
		if err := withArena(ctx, matches, playOn); err != nil {
			return err
		}
	}
	fmt.Printf("\n| %d read a whole arena at once | Each answer | Memory before | At most |\n|---|---|---|---|\n", readersAtOnce)
	for _, matches := range []int{9600, 96_000} {
		if err := withArena(ctx, matches, readWhole); err != nil {
			return err
		}
	}
	return nil
}

// A longArena is a server with a running arena tournament, whose past matches are counted in
// matches, and to which nobody is connected. Its firstRead is how long the first request for the
// arena took after a restart.
type longArena struct {
	*running
	code      string
	matches   int
	entrants  []client.Client
	firstRead time.Duration
}

// withArena sets up a [longArena] on a fresh server, and calls measure with it.
func withArena(ctx context.Context, matches int, measure func(context.Context, longArena) error) error {
	server, err := contenders[0].start()
	if err != nil {
		return err
	}
	defer server.stop()
	a := longArena{running: server, matches: matches, entrants: server.newGuests("Guest", arenaEntrants)}
	if a.code, err = openArena(ctx, server.host(), a.entrants, 6*time.Second); err != nil {
		return err
	}
	err = server.rewrite(statement{withNumbers + `INSERT INTO matches (tournament, number, version, record) SELECT ?2, i, 1, json_object(
		'round', 1, 'players', json_array(i % 100, (i + 1 + i / 100 % 99) % 100), 'room', printf('%06d', i), 'came', json('[true,true]'),
		'games', json_array(json_object('id', printf('%036d', i), 'winner', i / 7 % 2)), 'decided', 'games', 'winner', i / 7 % 2) FROM n`, []any{matches, a.code}})
	began := time.Now()
	if err == nil {
		_, err = latestMatch(ctx, server.host(), a.code)
	}
	a.firstRead = time.Since(began)
	if err != nil {
		return err
	}
	if err := server.waitUntilQuiet(); err != nil {
		return err
	}
	return measure(ctx, a)
}

// playOn has the arena's entrants play, while the wall (the big screen of live games) is followed,
// and prints what that costs the server.
func playOn(ctx context.Context, a longArena) error {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if _, err := a.followScreen(ctx, "wall", "", ""); err != nil {
		return err
	}
	for _, entrant := range a.entrants {
		// The error is dropped, as the count of matches shows whether the entrants played.
		playing.Go(func() { _, _ = entrant.PlayTournament(ctx, a.code, randomMoveAfter(time.Second)) })
	}
	time.Sleep(15 * time.Second)
	before, err := latestMatch(ctx, a.host(), a.code)
	cpu := a.shareOfACore(30 * time.Second)
	after, laterErr := latestMatch(ctx, a.host(), a.code)
	fmt.Printf("| %d matches | %.2f s | %.1f%% | %.0f MiB | %d |\n", a.matches, a.firstRead.Seconds(), cpu, a.residentKiB()/1024, after-before)
	return errors.Join(err, laterErr)
}

// readWhole has readersAtOnce clients fetch the whole arena, and prints the server's peak memory.
func readWhole(_ context.Context, a longArena) error {
	var readers errgroup.Group
	sizes := make([]int64, readersAtOnce)
	time.Sleep(settleTime)
	before := a.residentKiB()
	for i := range sizes {
		readers.Go(func() error {
			answer, err := http.Get(a.url + "/api/v1/tournaments/" + a.code)
			if err != nil {
				return err
			}
			defer answer.Body.Close()
			sizes[i], err = io.Copy(io.Discard, answer.Body)
			return err
		})
	}
	mostKiB := a.watchMemory()
	err := readers.Wait()
	fmt.Printf("| %d matches | %.1f MB | %.0f MiB | %.0f MiB |\n", a.matches, float64(slices.Min(sizes))/1e6, before/1024, max(before, mostKiB())/1024)
	return err
}
