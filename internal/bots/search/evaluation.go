package search

import (
	"math/rand/v2"

	"tttd/engine"
)

// The limits of [evaluator.winningLine], which plays out a forced win: at most longestLine moves,
// and at most stepsInLine steps of search for each.
const longestLine, stepsInLine = 21, 10_000

// An evaluator assesses positions for [Judge]. Its steps is the search budget for each position.
type evaluator struct {
	steps  int
	random *rand.Rand
}

// An evaluation is what is known of a position that is too big to solve, from the view of the side
// to move.
type evaluation struct {
	estimate
	// proved is the position's value if a short win is forced for either side, and otherwise 0.
	proved value
	// soundest is the move that the proof of short forced wins chooses: the quickest win, or else
	// the longest defence.
	soundest int
}

// evaluate proves a short win or loss if there is one, and otherwise searches.
func (ev evaluator) evaluate(p engine.Position) evaluation {
	if _, over := p.Outcome(); over {
		return evaluation{estimate: estimate{chance: float64(finalValue(p)/decided+1) / 2}, proved: finalValue(p)}
	}
	board := methodOf(p.Rules()).tactics(p)
	if win := quickestWin(board, shortPlies); win.plies > 0 {
		return evaluation{estimate{win.cell, 1}, value(decided - win.plies), win.cell}
	}
	defence := longestDefence(board, shortPlies)
	if defence.plies > 0 {
		return evaluation{estimate{defence.cell, 0}, value(defence.plies - decided), defence.cell}
	}
	return evaluation{estimate: methodOf(p.Rules()).search(p, budgetOf(ev.steps), ev.random), soundest: defence.cell}
}

// refutation returns how the side to move in p punishes the last move: the best move in found,
// which is p's evaluation, and the rest of the game if that move wins by force. It returns nil if
// the game is over.
func (ev evaluator) refutation(p engine.Position, found evaluation) []int {
	if p.Turn() == engine.None {
		return nil
	}
	if found.chance == 1 {
		if line := ev.winningLine(p, found.cell); line != nil {
			return line
		}
	}
	return []int{found.cell}
}

// winningLine plays the cell first from start, and then the best moves for both sides. It returns
// all those moves if the side that began has won, and otherwise nil.
func (ev evaluator) winningLine(start engine.Position, first int) []int {
	method, p := methodOf(start.Rules()), after(start, first)
	for p.Turn() != engine.None && p.Ply() < start.Ply()+longestLine {
		if win := quickestWin(method.tactics(p), shortPlies); win.plies > 0 {
			p = after(p, win.cell)
		} else {
			p = after(p, method.search(p, budgetOf(min(stepsInLine, ev.steps)), ev.random).cell)
		}
	}
	if outcome, _ := p.Outcome(); outcome.Winner != start.Turn() {
		return nil
	}
	return p.Moves()[start.Ply():]
}
