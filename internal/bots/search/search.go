// Package search does the bots' thinking: [Choose] finds a move, [Judge] grades a move that
// was made, and [Openings] lists balanced starting positions. It has no I/O.
//
// The 3×3 variants are solved in full (solved.go), ultimate uses Monte Carlo tree search
// (ultimate_*.go), and k-in-a-row uses alpha-beta (rows_*.go); methods.go says which variant uses
// which. A ply is one move by one side.
package search

import (
	"math/rand/v2"
	"runtime"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// Choose returns the cell that a bot of the given level plays, in a game that is not over. A search
// does a fixed amount of work for its level, but stops at the deadline with the best move so far.
func Choose(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) int {
	if firstMove := methodOf(p.Rules()).firstMove; firstMove != nil && p.Ply() == 0 {
		return firstMove(p.Rules(), random)
	}
	return findMove(p, level, deadline, random)
}

// Advise returns the move to suggest to a person. It is the hard bot's move, without the variety
// that a bot adds to the first move of a game.
func Advise(p engine.Position, deadline time.Time, random *rand.Rand) int {
	return findMove(p, protocol.Hard, deadline, random)
}

func findMove(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) int {
	if table := solutionOf(p.Rules()); table != nil {
		return table.choose(p, table.lookaheadOf(level), random)
	}
	method := methodOf(p.Rules())
	skill := method.ladder[level.Rung()-1]
	if skill.steps == 0 {
		return method.heuristic(p, skill.missRate, random)
	}
	return method.search(p, budget{skill.steps, deadline}, random).cell
}

// Chance returns the score, from 0 to 1, that the hardest level expects for the side to move. It
// must not be called for a solved game (see [IsSolved]).
func Chance(p engine.Position, deadline time.Time, random *rand.Rand) float64 {
	method := methodOf(p.Rules())
	hardest := method.ladder[len(method.ladder)-1]
	return method.search(p, budget{hardest.steps, deadline}, random).chance
}

// An estimate is what a search returns: a move, and the mover's expected score from 0 to 1.
type estimate struct {
	cell   int
	chance float64
}

// A budget limits a search to a deadline and to a number of steps: positions searched, or games
// played out at random.
type budget struct {
	steps    int
	deadline time.Time
}

// budgetOf returns a budget of n steps whose deadline is out of reach, so that the search's result
// does not depend on how busy the machine is.
func budgetOf(n int) budget { return budget{n, time.Now().Add(24 * time.Hour)} }

// stepsPerCheck is how many steps a search takes between checks of its deadline. That many steps
// take a fraction of a millisecond.
const stepsPerCheck = 256

// spend counts one step, and reports whether the search may take it.
func (b *budget) spend() bool {
	b.steps--
	if b.steps > 0 && b.steps%stepsPerCheck == 0 {
		if runtime.GOMAXPROCS(0) == 1 {
			// Let the sockets run: while its only thread is busy, Go polls the network just every
			// 10 ms.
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

// after returns the position after the side to move takes cell. It panics if that is illegal.
func after(p engine.Position, cell int) engine.Position {
	next, err := p.Play(p.Turn(), cell)
	if err != nil {
		panic(err)
	}
	return next
}
