package bot

import (
	"math"
	"math/rand/v2"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// These are parts of the mover's expected score.
const mistakeLoses, blunderLoses = 0.15, 0.35

func (s *solution) analyse(positions []engine.Position, moves []int) protocol.Analysis {
	analysis := protocol.Analysis{Exact: true, Moves: []protocol.MoveAnalysis{}}
	for ply, cell := range moves {
		p := positions[ply]
		best := s.bestMoves(p, math.MaxInt)[0]
		possible, got := s.valueOfMove(p, best), s.valueOfMove(p, cell)
		move := protocol.MoveAnalysis{
			Cell: cell, Verdict: protocol.VerdictBest, Best: cell, Before: possible.prospect(), After: got.prospect(), Note: noteOn(possible, got),
		}
		if move.Before != move.After {
			move.Verdict = protocol.VerdictBlunder
		}
		if move.Before != move.After || move.Note != "" {
			move.Best = best
		}
		analysis.Moves = append(analysis.Moves, move)
	}
	return analysis
}

func (v value) prospect() protocol.Prospect {
	switch {
	case v > 0:
		return protocol.ProspectWin
	case v < 0:
		return protocol.ProspectLoss
	}
	return protocol.ProspectDraw
}

// noteOn compares the value of the best move with that of the one that was made.
func noteOn(possible, got value) protocol.Note {
	switch {
	case got >= possible:
		return ""
	case possible > 0 && (possible.plies() == 1 || got <= 0):
		return protocol.NoteMissedWin
	case possible > 0:
		return protocol.NoteSlowerWin
	case got.plies() == 2:
		return protocol.NoteMissedBlock
	}
	return ""
}

// A reading is what is known of a position that is too big to solve.
type reading struct {
	estimate
	// proved is its value if a short win is forced for either side, and otherwise 0.
	proved value
	// soundest wins soonest or, failing that, holds out longest.
	soundest int
}

func read(p engine.Position, deadline time.Time, random *rand.Rand) reading {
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
	return reading{estimate: search(p, protocol.Hard, deadline, random), soundest: defence.cell}
}

func judge(readings []reading, moves []int) protocol.Analysis {
	analysis := protocol.Analysis{Moves: []protocol.MoveAnalysis{}}
	for ply, cell := range moves {
		analysis.Moves = append(analysis.Moves, judgeMove(cell, readings[ply], readings[ply+1]))
	}
	return analysis
}

// judgeMove compares what the mover could expect before a move with what the opponent expects after it.
func judgeMove(cell int, before, after reading) protocol.MoveAnalysis {
	got := after.proved.back()
	if got == 0 && after.chance == 0 && before.proved > 0 {
		got = 1 // the search sees a win still, though a long one
	}
	move := protocol.MoveAnalysis{Cell: cell, Verdict: protocol.VerdictGood, Best: before.cell, Note: noteOn(before.proved, got)}
	walksIntoLoss := after.chance == 1 && before.chance > 0
	if move.Best == cell && (walksIntoLoss && got < 0 || move.Note != "") {
		move.Best = before.soundest // the search had too little time to see it
	}
	switch lost := before.chance - (1 - after.chance); {
	case cell == move.Best || lost <= 0 && move.Note == "":
		move.Verdict, move.Best = protocol.VerdictBest, cell
	case lost > blunderLoses:
		move.Verdict = protocol.VerdictBlunder
	case lost > mistakeLoses || walksIntoLoss || move.Note == protocol.NoteMissedBlock:
		move.Verdict = protocol.VerdictMistake
	}
	return move
}
