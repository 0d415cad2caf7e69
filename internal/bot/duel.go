package bot

import (
	"math/rand/v2"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// Duel plays one game between two levels, with no deadline, so that a seed
// gives the same game on any machine. It returns a's score: 1, 0.5 or 0.
// The opener alternates with the seed.
func Duel(rules engine.Rules, a, b protocol.Level, seed uint64) (score float64, err error) {
	rules.First = engine.O
	if seed%2 == 1 {
		rules.First = engine.X
	}
	p, err := engine.New(rules)
	if err != nil {
		return 0, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	levels := map[engine.Mark]protocol.Level{engine.O: a, engine.X: b}
	for p.Turn() != engine.None {
		p = after(p, Choose(p, levels[p.Turn()], time.Now().Add(time.Hour), random))
	}
	outcome, _ := p.Outcome()
	switch outcome.Winner {
	case engine.O:
		return 1, nil
	case engine.X:
		return 0, nil
	}
	return 0.5, nil
}
