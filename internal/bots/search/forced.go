package search

// Exact proofs of forced wins, for puzzles. The engine plays every move and judges every result,
// and no move that could matter is left out, so these are slower than those of tactics.go.

import (
	"slices"

	"tttd/engine"
)

// QuickestWin returns the fewest moves of its own in which the side to move can force a win, or 0
// if that takes more than most.
func QuickestWin(p engine.Position, most int) int {
	for moves := 1; moves <= most; moves++ {
		if proofFor(p, p.Turn(), moves).canWin(p) {
			return moves
		}
	}
	return 0
}

// WinningMoves returns every cell with which the side to move forces a win in at most so many moves
// of its own, counting that one.
func WinningMoves(p engine.Position, moves int) []int {
	proof := proofFor(p, p.Turn(), moves)
	return slices.DeleteFunc(p.Legal(), func(cell int) bool { return !proof.winsWith(p, cell) })
}

// LongestDefence returns the cell that puts the loss off longest, for a side to move that must lose
// within so many of its opponent's moves. Of equal defences it returns the one that looks most
// urgent.
func LongestDefence(p engine.Position, moves int) (best int) {
	_, cells := proofFor(p, p.Turn().Other(), moves).worthTrying(p)
	longest := 0
	for _, cell := range cells {
		if length := QuickestWin(after(p, cell), moves); length > longest {
			best, longest = cell, length
		}
	}
	return best
}

// A proof asks whether the attacker can force a win with movesLeft more moves.
type proof struct {
	attacker  engine.Mark
	movesLeft int
	// runs has the runs of k cells that one side may still fill in time. It is nil outside
	// k-in-a-row, where every legal move is tried.
	runs [][]int
}

func proofFor(p engine.Position, attacker engine.Mark, moves int) proof {
	if rules := p.Rules(); rules.Variant == engine.Gomoku || rules.Variant == engine.Custom {
		return proof{attacker, moves, runsOn(rules)}
	}
	return proof{attacker, moves, nil}
}

func runsOn(rules engine.Rules) (runs [][]int) {
	for cell := range rules.Width * rules.Height {
		for _, step := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			lastX, lastY := cell%rules.Width+step[0]*(rules.K-1), cell/rules.Width+step[1]*(rules.K-1)
			if lastX < 0 || lastX >= rules.Width || lastY >= rules.Height {
				continue
			}
			run := make([]int, rules.K)
			for i := range run {
				run[i] = cell + i*(step[1]*rules.Width+step[0])
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// canWin is for a position with the attacker to move.
func (proof proof) canWin(p engine.Position) bool {
	proof, cells := proof.worthTrying(p)
	return slices.ContainsFunc(cells, func(cell int) bool { return proof.winsWith(p, cell) })
}

// winsWith reports whether the attacker wins after taking a cell, whatever the defence.
func (proof proof) winsWith(p engine.Position, cell int) bool {
	p = after(p, cell)
	proof.movesLeft--
	if outcome, isOver := p.Outcome(); isOver || proof.movesLeft == 0 {
		return outcome.Winner == proof.attacker
	}
	proof, defences := proof.worthTrying(p)
	return len(defences) > 0 && !slices.ContainsFunc(defences, func(defence int) bool {
		next := after(p, defence)
		if outcome, isOver := next.Outcome(); isOver {
			return outcome.Winner != proof.attacker
		}
		return !proof.canWin(next)
	})
}

// worthTrying returns the moves that could change the proof's answer, the most urgent first, and
// the proof without the runs that no longer matter. In k-in-a-row a cell matters only if it is in a
// run that one side can fill in time. Any other move is like a pass, which is never better than a
// move.
func (proof proof) worthTrying(p engine.Position) (proof, []int) {
	if proof.runs == nil {
		return proof, p.Legal()
	}
	board, attacker := p.Board(), proof.attacker.String()[0]
	defendersMoves := proof.movesLeft
	if p.Turn() == proof.attacker {
		defendersMoves--
	}
	live, byEmptyCells := [][]int{}, make([][][]int, proof.movesLeft+1)
	for _, run := range proof.runs {
		attackers, empty := countIn(run, board, attacker)
		isAttackers, isDefenders := attackers+empty == len(run), attackers == 0
		if isAttackers && empty <= proof.movesLeft || isDefenders && empty <= defendersMoves {
			live, byEmptyCells[empty] = append(live, run), append(byEmptyCells[empty], run)
		}
	}
	var cells []int
	isListed := make([]bool, len(board))
	for _, run := range slices.Concat(byEmptyCells...) {
		for _, cell := range run {
			if board[cell] == '.' && !isListed[cell] {
				cells, isListed[cell] = append(cells, cell), true
			}
		}
	}
	proof.runs = live
	return proof, cells
}

func countIn(run []int, board string, mark byte) (marks, empty int) {
	for _, cell := range run {
		switch board[cell] {
		case mark:
			marks++
		case '.':
			empty++
		}
	}
	return marks, empty
}
