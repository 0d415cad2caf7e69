package bot

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"tttd/protocol"
)

func TestExactAnalysis(t *testing.T) {
	game := protocol.Game{Variant: protocol.Classic, Moves: []int{4, 1, 7, 0}, EndedAt: new(time.Now())}
	analysis, err := NewAnalyst().Analyse(context.Background(), game)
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

func TestAnAnalysisThatIsGivenUpIsCarriedOnByTheNextToAsk(t *testing.T) {
	analyst, game := NewAnalyst(), quickGame("shared")
	gone, giveUp := context.WithCancel(t.Context())
	giveUp()
	if _, err := analyst.Analyse(gone, game); !errors.Is(err, context.Canceled) || analyst.cache.Len() != 1 {
		t.Fatalf("got %v with %d moves judged, want it to stop after one", err, analyst.cache.Len())
	}
	whole, err := analyst.Analyse(t.Context(), game)
	if kept, keptErr := analyst.Analyse(gone, game); err != nil || keptErr != nil || !reflect.DeepEqual(kept, whole) {
		t.Errorf("got %+v (%v), and then %+v (%v), want the same with no search", whole, err, kept, keptErr)
	}
	for ply, cell := range game.Moves {
		if tried, err := Attempt(game, ply, cell); err != nil || !reflect.DeepEqual(tried, whole.Moves[ply]) {
			t.Errorf("move %d: an attempt got %+v (%v), and the analysis %+v", ply+1, tried, err, whole.Moves[ply])
		}
	}
}
