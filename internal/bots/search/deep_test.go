//go:build !race

// The race detector makes these searches ten times as slow. make test runs them without it.

package search

import (
	"slices"
	"testing"

	"tttd/engine"
	"tttd/protocol"
)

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
