package bot

import (
	"context"
	"errors"
	"log/slog"
	"reflect"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"tttd/protocol"
)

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

// quickGame is not solved, but takes no time to search.
func quickGame(id string) protocol.Game {
	return protocol.Game{GameID: id, Variant: protocol.Custom, Width: 4, Height: 3, K: 3, Moves: []int{5, 0, 6, 1, 7}, EndedAt: new(time.Now())}
}

type answer struct {
	analysis protocol.Analysis
	err      error
}

// ask returns once the caller is waiting, or has its answer.
func ask(ctx context.Context, analyst *Analyst, id string) <-chan answer {
	answered := make(chan answer, 1)
	go func() {
		analysis, err := analyst.Analyse(ctx, quickGame(id))
		answered <- answer{analysis, err}
	}()
	synctest.Wait()
	return answered
}

func TestCallersShareASearchThatOutlivesTheFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(slog.New(slog.DiscardHandler)) // it runs only once everyone has asked
		analyst := NewAnalyst(pool)
		impatient, giveUp := context.WithCancel(t.Context())
		first := ask(impatient, analyst, "shared")
		var others []<-chan answer
		for range 2 * analysesAtOnce {
			others = append(others, ask(t.Context(), analyst, "shared"))
		}
		if got := len(pool.queue); got != 1 {
			t.Errorf("got %d searches in the queue, want 1", got)
		}

		giveUp()
		if got := <-first; !errors.Is(got.err, context.Canceled) {
			t.Errorf("the caller who gave up got %+v, want %v", got, context.Canceled)
		}
		go pool.Run(t.Context())
		want := <-others[0]
		if want.err != nil || len(want.analysis.Moves) != 5 {
			t.Fatalf("got %+v, want five moves judged", want)
		}
		for _, other := range others[1:] {
			if got := <-other; !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
	})
}

func TestABusyAnalystRefusesAnotherGameForNow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool(slog.New(slog.DiscardHandler))
		analyst := NewAnalyst(pool)
		for i := range analysesAtOnce {
			ask(t.Context(), analyst, strconv.Itoa(i))
		}
		if got := <-ask(t.Context(), analyst, "late"); protocol.CodeOf(got.err) != protocol.CodeRateLimited {
			t.Errorf("while busy: got %+v, want rate_limited", got)
		}
		go pool.Run(t.Context())
		synctest.Wait()
		if got := <-ask(t.Context(), analyst, "late"); got.err != nil {
			t.Errorf("afterwards: got %v, want an analysis", got.err)
		}
	})
}

func TestAGameThatIsAskedForStaysKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		analyst := NewAnalyst(runningPool(t))
		first := <-ask(t.Context(), analyst, "popular")
		for i := range 2 * analysesKept {
			analyst.kept.Add(strconv.Itoa(i), protocol.Analysis{})
			if again := <-ask(t.Context(), analyst, "popular"); &again.analysis.Moves[0] != &first.analysis.Moves[0] {
				t.Fatalf("after %d other games: got a new analysis, want the kept one", i+1)
			}
		}
	})
}
