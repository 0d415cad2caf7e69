//go:build !race

// The race detector makes this search ten times as slow. make test runs it without.

package bot

import (
	"testing"
	"testing/synctest"
	"time"

	"tttd/protocol"
)

func TestAnEstimateFindsAMissedBlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// X ignores an open three.
		game := protocol.Game{Variant: protocol.Gomoku, Moves: []int{112, 97, 113, 128, 111, 0, 114, 115, 110}, EndedAt: new(time.Now())}
		analysis, err := NewAnalyst().Analyse(t.Context(), game)
		if err != nil || analysis.Exact {
			t.Fatal(analysis, err)
		}
		if move := analysis.Moves[5]; move.Verdict != protocol.VerdictBlunder || move.Best != 110 && move.Best != 114 {
			t.Errorf("got %+v, want a blunder, with 110 or 114 as the best", move)
		}
		if move := analysis.Moves[8]; move.Verdict != protocol.VerdictBest {
			t.Errorf("got %+v, want the verdict best", move)
		}
	})
}
