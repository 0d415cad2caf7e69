// Package search finds moves, judges those that were made, and makes balanced openings. It has no I/O.
package search

import (
	"math/rand/v2"
	"runtime"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// Choose returns a move in a game that is not over. A search does a fixed
// amount of work for its level, but stops at the deadline with the best so far.
func Choose(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) int {
	if table := solutionOf(p.Rules()); table != nil {
		return table.choose(p, level, random)
	}
	method := methodOf(p.Rules())
	skill := method.ladder[level.Rung()-1]
	if skill.steps == 0 {
		return method.heuristic(p, skill.missRate, random)
	}
	return method.search(p, budget{skill.steps, deadline}, random).cell
}

// Chance returns the score, from 0 to 1, that the hardest level expects for the side to move in a game that has no solution.
func Chance(p engine.Position, deadline time.Time, random *rand.Rand) float64 {
	method := methodOf(p.Rules())
	hardest := method.ladder[len(method.ladder)-1]
	return method.search(p, budget{hardest.steps, deadline}, random).chance
}

// An estimate is a move, and the mover's expected score from 0 to 1.
type estimate struct {
	cell   int
	chance float64
}

// A budget counts a search's steps, and watches its deadline.
type budget struct {
	steps    int
	deadline time.Time
}

// steps returns a budget with no deadline, so that its search finds the same however busy the machine is.
func budgetOf(n int) budget { return budget{n, time.Now().Add(24 * time.Hour)} }

// stepsPerCheck is a fraction of a millisecond.
const stepsPerCheck = 256

// spend reports whether the search may take another step.
func (b *budget) spend() bool {
	b.steps--
	if b.steps > 0 && b.steps%stepsPerCheck == 0 {
		if runtime.GOMAXPROCS(0) == 1 {
			// Go looks at the network only every 10 ms while its one thread is busy.
			time.Sleep(time.Microsecond)
		}
		if time.Now().After(b.deadline) {
			b.steps = 0
		}
	}
	return b.steps >= 0
}

func (b *budget) exhausted() bool { return b.steps < 0 }

func pick(cells []int, random *rand.Rand) int { return cells[random.IntN(len(cells))] }

// after plays a move that is known to be legal.
func after(p engine.Position, cell int) engine.Position {
	next, err := p.Play(p.Turn(), cell)
	if err != nil {
		panic(err)
	}
	return next
}
