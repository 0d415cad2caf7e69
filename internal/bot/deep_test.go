//go:build !race

// The race detector makes these searches ten times as slow. make test runs them without it.

package bot

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

func TestAnEstimateFindsAMissedBlock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// X ignores an open three.
		game := protocol.Game{Variant: protocol.Gomoku, Moves: []int{112, 97, 113, 128, 111, 0, 114, 115, 110}, EndedAt: new(time.Now())}
		analysis, err := NewAnalyst(runningPool(t)).Analyse(t.Context(), game)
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

func TestVanishingIsSolvedUpToItsLastPly(t *testing.T) {
	table, known, random := vanishingSolution(), map[[2]uint32]int{}, seeded()
	seen := map[protocol.Prospect]int{}
	for range 300 {
		// Wander without ending the game, to where a win may no longer fit.
		p := position(engine.Rules{Variant: engine.Vanishing})
		for p.Turn() != engine.None {
			for _, cell := range p.Legal() {
				if p.Ply() < 44 {
					break
				}
				want := value(-outcomeByMinimax(after(p, cell), known)).prospect()
				seen[want]++
				if table.valueOfMove(p, cell).prospect() != want {
					t.Fatalf("cell %d after %v is a %s", cell, p.Moves(), want)
				}
			}
			quiet := slices.DeleteFunc(p.Legal(), func(cell int) bool { return after(p, cell).Turn() == engine.None })
			if len(quiet) == 0 {
				break
			}
			p = after(p, pick(quiet, random))
		}
	}
	if len(seen) != 3 {
		t.Errorf("not every outcome was checked: %v", seen)
	}
}
