package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tttd/protocol"
)

func runningPool(t *testing.T) *Pool {
	pool := NewPool(slog.New(slog.DiscardHandler))
	go pool.Run(t.Context())
	return pool
}

func TestACrowdOfSearchesIsStillOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := runningPool(t)
		pool.submit(task{time.Now(), func(time.Time, *rand.Rand) { panic("a bug") }})
		var onTime, running atomic.Int32
		for range 200 {
			due := time.Now().Add(answerWithin)
			pool.submit(task{due, func(deadline time.Time, _ *rand.Rand) {
				if int(running.Add(1)) > pool.workers {
					t.Error("more searches than workers")
				}
				time.Sleep(time.Until(deadline)) // it takes all that it is given
				if running.Add(-1); !time.Now().After(due) {
					onTime.Add(1)
				}
			}})
			time.Sleep(3 * time.Millisecond)
		}
		if time.Sleep(time.Minute); onTime.Load() != 200 {
			t.Errorf("%d of 200 were on time", onTime.Load())
		}
	})
}

func TestExactAnalysis(t *testing.T) {
	game := protocol.Game{Variant: protocol.Classic, Moves: []int{4, 1, 7, 0}, EndedAt: new(time.Now())}
	analysis, err := NewAnalyst(nil).Analyse(context.Background(), game)
	if err != nil || !analysis.Exact {
		t.Fatal(analysis, err)
	}
	// An edge loses against the centre, and the opposite edge lets the win go.
	for ply, want := range []string{"best draw draw", "blunder draw loss", "blunder win draw", "best draw draw"} {
		move := analysis.Moves[ply]
		if got := string(move.Verdict) + " " + string(move.Before) + " " + string(move.After); got != want || (move.Best == move.Cell) != (move.Verdict == "best") {
			t.Errorf("move %d: got %+v, want %s", ply+1, move, want)
		}
	}
}

func TestAnEstimateFindsAMissedBlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// X ignores an open three.
		game := protocol.Game{Variant: protocol.Gomoku, Moves: []int{112, 97, 113, 128, 111, 0, 114, 115, 110}, EndedAt: new(time.Now())}
		analysis, err := NewAnalyst(runningPool(t)).Analyse(t.Context(), game)
		if err != nil || analysis.Exact {
			t.Fatal(analysis, err)
		}
		if move := analysis.Moves[5]; move.Verdict != protocol.VerdictBlunder || move.Best != 110 && move.Best != 114 {
			t.Errorf("got %+v", move)
		}
		if move := analysis.Moves[8]; move.Verdict != protocol.VerdictBest {
			t.Errorf("got %+v", move)
		}
	})
}
