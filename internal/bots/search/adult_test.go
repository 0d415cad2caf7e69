package search

import (
	"math/rand/v2"
	"testing"
	"time"

	"tttd/engine"
)

func TestAdultsDrawMostClassicGamesAndLoseOnlyToAFork(t *testing.T) {
	const games = 400
	random, draws := rand.New(rand.NewPCG(1, 2)), 0
	for range games {
		p, _ := engine.New(engine.Rules{Variant: engine.Classic})
		var history []engine.Position
		for len(p.Legal()) > 0 {
			history = append(history, p)
			p = after(p, ChooseLikeAdult(p, time.Now(), random))
		}
		if outcome, _ := p.Outcome(); outcome.Winner != engine.O && outcome.Winner != engine.X {
			draws++
			continue
		}
		losersTurn := history[len(history)-2]
		for _, cell := range losersTurn.Legal() {
			if !canWinAtOnce(after(losersTurn, cell)) {
				t.Fatalf("after %v, the loser could have held on with %d", losersTurn.Moves(), cell)
			}
		}
	}
	if draws < games*60/100 || draws > games*90/100 {
		t.Errorf("%d of %d games were drawn, want 60 to 90%%", draws, games)
	}
	t.Logf("%d of %d games were drawn", draws, games)
}

func canWinAtOnce(p engine.Position) bool {
	for _, cell := range p.Legal() {
		if outcome, _ := after(p, cell).Outcome(); outcome.Winner == p.Turn() {
			return true
		}
	}
	return false
}
