package search

import (
	"math/rand/v2"
	"time"

	"tttd/engine"
)

// A line that is played out has at most so many moves, each found in so many steps.
const longestLine, stepsInLine = 21, 10_000

// A reader gives each position the same time.
type reader struct {
	each   time.Duration
	random *rand.Rand
}

// A reading is what is known of a position that is too big to solve.
type reading struct {
	estimate
	// proved is its value if a short win is forced for either side, and otherwise 0.
	proved value
	// soundest wins soonest or, failing that, holds out longest.
	soundest int
}

func (r reader) read(p engine.Position) reading {
	if _, over := p.Outcome(); over {
		return reading{estimate: estimate{chance: float64(finalValue(p)/decided+1) / 2}, proved: finalValue(p)}
	}
	board := methodOf(p.Rules()).tactics(p)
	if win := quickestWin(board, shortPlies); win.plies > 0 {
		return reading{estimate{win.cell, 1}, value(decided - win.plies), win.cell}
	}
	defence := longestDefence(board, shortPlies)
	if defence.plies > 0 {
		return reading{estimate{defence.cell, 0}, value(defence.plies - decided), defence.cell}
	}
	return reading{estimate: search(p, time.Now().Add(r.each), r.random), soundest: defence.cell}
}

// punishment returns the best move in a position, and all that follows if it wins by force.
func (r reader) punishment(p engine.Position, found reading) []int {
	if p.Turn() == engine.None {
		return nil
	}
	if found.chance == 1 {
		if line := r.winningLine(p, found.cell); line != nil {
			return line
		}
	}
	return []int{found.cell}
}

// winningLine plays a move out. It returns nil unless that ends in a win.
func (r reader) winningLine(start engine.Position, first int) []int {
	method, p, end := methodOf(start.Rules()), after(start, first), time.Now().Add(r.each)
	for p.Turn() != engine.None && p.Ply() < start.Ply()+longestLine {
		if win := quickestWin(method.tactics(p), shortPlies); win.plies > 0 {
			p = after(p, win.cell)
		} else {
			p = after(p, method.search(p, budget{stepsInLine, end}, r.random).cell)
		}
	}
	if outcome, _ := p.Outcome(); outcome.Winner != start.Turn() {
		return nil
	}
	return p.Moves()[start.Ply():]
}
