package search

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tttd/engine"
)

// winsByTryingAll is the definition of a forced win, with nothing left out.
func winsByTryingAll(p engine.Position, cell, moves int) bool {
	attacker := p.Turn()
	p = after(p, cell)
	if outcome, isOver := p.Outcome(); isOver || moves == 1 {
		return outcome.Winner == attacker
	}
	for _, defence := range p.Legal() {
		next := after(p, defence)
		outcome, _ := next.Outcome()
		if outcome.Winner != attacker && !slices.ContainsFunc(next.Legal(), func(cell int) bool { return winsByTryingAll(next, cell, moves-1) }) {
			return false
		}
	}
	return true
}

func TestWinningMovesAreThoseThatTryingEveryMoveFinds(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for _, game := range []struct {
		rules        engine.Rules
		plies, moves int
	}{
		{engine.Rules{Variant: engine.Custom, Width: 7, Height: 6, K: 4}, 12, 2},
		{engine.Rules{Variant: engine.Custom, Width: 6, Height: 5, K: 4}, 11, 3},
		{engine.Rules{Variant: engine.Custom, Width: 5, Height: 5, K: 4}, 13, 4},
		{engine.Rules{Variant: engine.Vanishing}, 7, 4},
		{engine.Rules{Variant: engine.Misere}, 4, 3},
	} {
		wins := 0
		for tried := 0; tried < 60; {
			p, _ := engine.New(game.rules)
			for p.Ply() < game.plies && p.Turn() != engine.None {
				p = after(p, pick(p.Legal(), random))
			}
			if p.Turn() == engine.None || QuickestWin(p, 1) > 0 {
				continue
			}
			want := slices.DeleteFunc(p.Legal(), func(cell int) bool { return !winsByTryingAll(p, cell, game.moves) })
			if got := WinningMoves(p, game.moves); !slices.Equal(got, want) || (QuickestWin(p, game.moves) > 0) != (len(want) > 0) {
				t.Fatalf("%v after %s: got %v, want %v", game.rules, p.Names(), got, want)
			}
			tried, wins = tried+1, wins+min(1, len(want))
		}
		if wins < 3 || wins > 57 {
			t.Errorf("%v: %d of 60 positions were won, which tests too little", game.rules, wins)
		}
	}
}
