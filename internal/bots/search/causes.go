package search

// Why a move went wrong, in terms that can be shown on the board.

import (
	"math/bits"
	"slices"

	"tttd/engine"
	"tttd/protocol"
)

// explain fills in the Line, Cause and Marks of a bad move that was made in p. The line is the
// moves with which the opponent punishes it.
func explain(move *protocol.MoveAnalysis, p engine.Position, line []int) {
	move.Line = line
	end := after(p, move.Cell)
	if end.Turn() == engine.None {
		return
	}
	if cause := methodOf(p.Rules()).cause; cause != nil {
		move.Cause, move.Marks = cause(p, move)
	}
	for _, cell := range line {
		end = after(end, cell)
	}
	showsThreat := move.Cause == protocol.CauseThreat || move.Cause == protocol.CauseOpenRow || move.Cause == protocol.CauseFork
	if outcome, _ := end.Outcome(); outcome.Winner == p.Turn().Other() && !showsThreat {
		move.Cause, move.Marks, move.Line = protocol.CauseForcedWin, nil, line
	}
}

// causeInRows says why a move in k-in-a-row was bad, and which marks show it. The move has left the
// opponent a threat or a fork, or is idle: [rowsBoard.appealOf] rates it at under a quarter of the
// best move.
func causeInRows(p engine.Position, move *protocol.MoveAnalysis) (protocol.Cause, []int) {
	b, mine, theirs := rowsBoardOf(p), p.Ply()%2, 1-p.Ply()%2
	isIdle := 4*b.appealOf(move.Cell, mine) < b.appealOf(move.Best, mine)
	b.place(move.Cell, mine)
	if b.threats[theirs] > 0 {
		cell, _ := b.winningCell(theirs)
		marks, _ := b.rowsThrough(cell, theirs, b.k-1)
		return protocol.CauseThreat, marks
	}
	if cell := b.fork(theirs); cell >= 0 && b.threats[mine] == 0 {
		marks, directions := b.rowsThrough(cell, theirs, b.k-2)
		if directions == 1 {
			return protocol.CauseOpenRow, marks
		}
		return protocol.CauseFork, marks
	}
	if isIdle {
		return protocol.CauseIdle, nil
	}
	return "", nil
}

// rowsThrough looks at the runs of k cells through a cell that hold exactly count marks of a side,
// and none of the opponent's. It returns those marks' cells, and in how many directions the runs
// lie.
func (b *rowsBoard) rowsThrough(cell, side, count int) (marks []int, directions int) {
	steps := map[int16]bool{}
	for _, index := range b.through[cell] {
		w := b.windows[index]
		for i := 0; int(w.marks[side]) == count && w.marks[1-side] == 0 && i < b.k; i++ {
			if other := int(w.first) + i*int(w.step); b.taken[other] {
				marks, steps[w.step] = append(marks, other), true
			}
		}
	}
	slices.Sort(marks)
	return slices.Compact(marks), len(steps)
}

// causeInUltimate says why a move in ultimate was bad, and which marks show it. Unlike the best
// move, it gave away a small board, passed up a small board, or gave the opponent a choice of
// boards. In the first case it also sets move.Line to the reply that takes the board.
func causeInUltimate(p engine.Position, move *protocol.MoveAnalysis) (protocol.Cause, []int) {
	before, played, better := ultimateBoardOf(p), ultimateBoardOf(after(p, move.Cell)), ultimateBoardOf(after(p, move.Best))
	mine := before.side
	taking, givesBoard := played.boardWinner()
	_, bestGivesBoard := better.boardWinner()
	switch {
	case givesBoard && !bestGivesBoard:
		move.Line = []int{taking.cell()}
		return protocol.CauseGaveBoard, played.rowFor(taking)
	case better.won[mine] != before.won[mine] && played.won[mine] == before.won[mine]:
		return protocol.CauseMissedBoard, before.rowFor(ultimateMoveAt(move.Best))
	case bits.OnesCount16(played.allowed) > 1 && bits.OnesCount16(better.allowed) == 1:
		return protocol.CauseGaveChoice, nil
	}
	return "", nil
}

// rowFor returns the cells of the marks with which a move, by the side to move, makes three in a
// row on its small board.
func (b *ultimateBoard) rowFor(move ultimateMove) (cells []int) {
	for _, three := range threeInARows {
		if others := three &^ move.spot(); others != three && b.spots[b.side][move.board()]&others == others {
			for _, spot := range members[others][:2] {
				cells = append(cells, ultimateMove(move.board()<<4|spot).cell())
			}
		}
	}
	return cells
}
