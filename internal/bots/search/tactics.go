package search

// Proofs of short forced wins. They have no deadline, so an analysis finds them however busy the
// machine is.

import (
	"iter"

	"tttd/engine"
)

// shortPlies is the length of the longest win that is proved: three moves by the winner, and the
// two answers between them.
const shortPlies = 5

// tactics is a board on which moves are tried out. While attacks or defences is yielding a cell,
// that move is on the board, and it is taken back afterwards.
type tactics interface {
	// winningMove returns a cell with which the side to move wins at once.
	winningMove() (cell int, ok bool)
	// attacks yields every move that could force a win within so many plies.
	attacks(plies int) iter.Seq[int]
	// defences yields every move that could avoid or delay a loss, the likeliest first.
	defences() iter.Seq[int]
}

// A line is a move, and the number of plies to the end of the game, counting that move. The number
// is 0 if no end is proved.
type line struct{ cell, plies int }

// quickestWin returns the shortest forced win that the side to move has within so many plies, or
// the zero line if there is none.
func quickestWin(board tactics, within int) line {
	if cell, ok := board.winningMove(); ok {
		return line{cell, 1}
	}
	for plies := 3; plies <= within; plies += 2 {
		for cell := range board.attacks(plies) {
			if longestDefence(board, plies-2).plies > 0 {
				return line{cell, plies}
			}
		}
	}
	return line{}
}

// longestDefence returns a move after which the opponent cannot force a win within so many plies.
// If every move loses, it returns the move that loses most slowly, with its plies set.
func longestDefence(board tactics, within int) (longest line) {
	if cell, ok := board.winningMove(); ok {
		return line{cell: cell}
	}
	for cell := range board.defences() {
		win := quickestWin(board, within)
		if win.plies == 0 {
			return line{cell: cell}
		}
		if win.plies >= longest.plies {
			longest = line{cell, win.plies + 1}
		}
	}
	return longest
}

// ultimateTactics is [tactics] for ultimate. It tries every legal move.
type ultimateTactics struct{ board ultimateBoard }

func ultimateTacticsOf(p engine.Position) tactics { return &ultimateTactics{ultimateBoardOf(p)} }

func (t *ultimateTactics) winningMove() (int, bool) {
	if t.board.canWinNow() {
		for cell := range t.defences() {
			if t.board.lastMoverWon() {
				return cell, true
			}
		}
	}
	return 0, false
}

func (t *ultimateTactics) attacks(int) iter.Seq[int] { return t.defences() }

func (t *ultimateTactics) defences() iter.Seq[int] {
	return func(yield func(int) bool) {
		before := t.board
		for move := range before.moves {
			t.board.play(move)
			goOn := yield(move.cell())
			t.board = before
			if !goOn {
				return
			}
		}
	}
}

// rowsTactics is [tactics] for k-in-a-row. Its side is the side to move.
type rowsTactics struct {
	*rowsBoard
	side int
}

func rowsTacticsOf(p engine.Position) tactics { return &rowsTactics{rowsBoardOf(p), p.Ply() % 2} }

func (t *rowsTactics) winningMove() (int, bool) {
	if t.threats[t.side] == 0 {
		return 0, false
	}
	cell, _ := t.winningCell(t.side)
	return cell, true
}

// attacks yields only the moves that can begin a forced win within so many plies. A win in three
// begins with two threats, and a win in five by bringing a run of k cells to within two marks of a
// line.
func (t *rowsTactics) attacks(plies int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for cell, taken := range t.taken {
			p := t.potential[t.side][cell]
			promising := p >= 2*makesThreat || plies > 3 && (p.appeal() >= buildAppeal || t.k <= 3)
			if !taken && promising && !t.try(cell, yield) {
				return
			}
		}
	}
}

func (t *rowsTactics) defences() iter.Seq[int] {
	return func(yield func(int) bool) {
		if t.threats[1-t.side] > 0 {
			block, _ := t.winningCell(1 - t.side)
			t.try(block, yield)
			return
		}
		for _, likely := range t.candidates(t.side, make([]candidate, 0, 4)) {
			if !t.try(likely.cell, yield) {
				return
			}
		}
		for cell, taken := range t.taken {
			if !taken && !t.try(cell, yield) {
				return
			}
		}
	}
}

// try plays a move, yields its cell, and takes the move back.
func (t *rowsTactics) try(cell int, yield func(int) bool) (goOn bool) {
	t.place(cell, t.side)
	t.side = 1 - t.side
	goOn = yield(cell)
	t.side = 1 - t.side
	t.undo(cell, t.side)
	return goOn
}
