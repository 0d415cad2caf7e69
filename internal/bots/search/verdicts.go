package search

import (
	"cmp"
	"math"
	"math/rand/v2"

	"tttd/engine"
	"tttd/protocol"
)

const (
	// A move is a blunder if it lowers the mover's expected score, from 0 to 1, by more than this.
	blunderLoss = 0.3
	// A move is a mistake if it divides the mover's odds by more than this. Unlike a difference in
	// score, a ratio shows also in a game that is going badly.
	mistakeOddsRatio = 1.5
	// leastDifference is the smallest gap in expected score, from 0 to 1, by which a search can
	// tell two moves apart, unless it proves that one of them loses.
	leastDifference = 0.05
	// A move that leaves the mover at least this expected score, from 0 to 1, is no mistake,
	// however much it lowers the odds of winning.
	stillWinning = 0.9
)

// Effort returns the search steps that [Judge] may spend on each position of a game with so many
// moves. Judging a whole game then takes about three seconds, and no move much over 0.1 s.
func Effort(moves int) int {
	const forAGame, least, most = 400_000, 2000, 16_000
	return min(max(forAGame/max(1, moves), least), most)
}

// Judge grades a legal move against the best move and, if it is worse, says why. Effort is the
// steps for each search; see [Effort]. Judge has no deadline and a fixed seed, so the same
// arguments always give the same answer.
func Judge(p engine.Position, cell, effort int) protocol.MoveAnalysis {
	if table := solutionOf(p.Rules()); table != nil {
		return table.judge(p, cell)
	}
	ev := evaluator{effort, rand.New(rand.NewPCG(1, 1))}
	// Both moves are searched alike, from the opponent's side, so that a search's bias falls on
	// both.
	before, played := ev.evaluate(p), ev.evaluate(after(p, cell))
	answerTo := func(other int) evaluation {
		if other == cell {
			return played
		}
		return ev.evaluate(after(p, other))
	}
	best, better := before.cell, answerTo(before.cell)
	// The search had too few steps to see that its choice loses by force.
	if better.proved > 0 && best != before.soundest {
		best, better = before.soundest, answerTo(before.soundest)
	}
	got := played.proved.backUp()
	if got == 0 && played.chance == 0 && before.proved > 0 {
		// The search still sees a win, though it is too long for the tactics to prove.
		got = 1
	}
	move := grade(cell, best, 1-played.chance, 1-better.chance, noteOn(before.proved, got))
	// Where every move loses, chances cannot tell a defence from a move that gives up.
	if losesSooner := played.proved > max(0, better.proved); losesSooner && move.Verdict == protocol.VerdictBest {
		move.Verdict, move.Best = protocol.VerdictMistake, best
	}
	if wentWrong(move) {
		if better.chance == 0 {
			move.BestLine = ev.winningLine(p, best)
		}
		explain(&move, p, ev.refutation(after(p, cell), played))
	}
	return move
}

// grade gives a move its verdict, from the mover's expected score after it (chance) and after the
// best move (bestChance).
func grade(cell, best int, chance, bestChance float64, note protocol.Note) protocol.MoveAnalysis {
	move := protocol.MoveAnalysis{
		Cell: cell, Verdict: protocol.VerdictGood, Best: best, Note: note, Chance: percent(chance), BestChance: percent(max(chance, bestChance)),
	}
	isWorse := bestChance-chance >= leastDifference || chance == 0
	switch {
	case cell == best || chance >= bestChance && note == "":
		move.Verdict, move.Best = protocol.VerdictBest, cell
	case bestChance-chance > blunderLoss:
		move.Verdict = protocol.VerdictBlunder
	case isWorse && chance < stillWinning && odds(bestChance) > mistakeOddsRatio*odds(chance) || note == protocol.NoteMissedBlock:
		move.Verdict = protocol.VerdictMistake
	}
	return move
}

func odds(chance float64) float64 { return chance / max(1-chance, 1e-9) }

// percent rounds a chance to a percentage, but keeps 0 and 100 for what is certain.
func percent(chance float64) int {
	if chance == 0 || chance == 1 {
		return int(100 * chance)
	}
	return min(99, max(1, int(math.Round(100*chance))))
}

func wentWrong(move protocol.MoveAnalysis) bool {
	return move.Note != "" || move.Verdict == protocol.VerdictMistake || move.Verdict == protocol.VerdictBlunder
}

// judge is [Judge] for a solved game. A move is a blunder if it changes the outcome of best play.
func (s *solution) judge(p engine.Position, cell int) protocol.MoveAnalysis {
	best := s.bestMoves(p, math.MaxInt)[0]
	possible, got := s.valueOfMove(p, best), s.valueOfMove(p, cell)
	move := protocol.MoveAnalysis{
		Cell: cell, Verdict: protocol.VerdictBest, Best: cell, Before: possible.prospect(), After: got.prospect(), Note: noteOn(possible, got),
		Chance: 50 + 50*cmp.Compare(got, 0), BestChance: 50 + 50*cmp.Compare(possible, 0),
	}
	if move.Before != move.After {
		move.Verdict = protocol.VerdictBlunder
	}
	if !wentWrong(move) {
		return move
	}
	move.Best = best
	if possible > 0 {
		move.BestLine = s.playOut(p)
	}
	if got < 0 {
		explain(&move, p, s.playOut(after(p, cell)))
	}
	return move
}

// playOut returns both sides' best moves to the end of the game, from a position that is won or
// lost.
func (s *solution) playOut(p engine.Position) []int {
	from := p.Ply()
	for p.Turn() != engine.None {
		p = after(p, s.bestMoves(p, math.MaxInt)[0])
	}
	return p.Moves()[from:]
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

// noteOn says what a move has overlooked, if anything, from the value of the best move (possible)
// and that of the move that was made (got).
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
