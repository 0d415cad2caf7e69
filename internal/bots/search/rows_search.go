package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"tttd/engine"
)

const (
	// Up to maxNoise is added at random to the score of each move at the root, so that games
	// differ. A forced win scores maxNoise less for each ply that it takes, so that noise never
	// prefers a slower win.
	maxNoise = 12

	// scoreForOdds is the rise in score that multiplies the odds of winning by e.
	scoreForOdds = 200

	// won is the score of a win, before the plies that it takes are deducted.
	won = 1 << 20
	// A score above forced is a forced win, and a score below -forced a forced loss.
	forced = won / 2
)

const (
	// How many of the best-rated cells the search tries: rootBreadth at the root, and breadth
	// below.
	rootBreadth, breadth = 24, 14
	// The search depth that a move uses up, in quarters of a ply: plyCost as a rule, and answerCost
	// for an answer to a fork, which leaves little choice.
	plyCost, answerCost = 4, 1
	// A move is first searched less deeply, by lateReduction for each move before it in the list.
	// It is searched in full only if it then proves good.
	lateReduction, maxLateReduction = 3, 16
)

// A rowsSearch is one search of a k-in-a-row position: alpha-beta with iterative deepening.
type rowsSearch struct {
	*rowsBoard
	budget
	table *transpositions
}

var spareTables = sync.Pool{New: func() any { return new(transpositions) }}

// searchRows finds a move in k-in-a-row. It takes a win at once. Against a threat or a fork it
// searches only the answers, and otherwise the most appealing cells.
func searchRows(p engine.Position, work budget, random *rand.Rand) estimate {
	if rules := p.Rules(); p.Ply() == 0 {
		centre := rules.Height/2*rules.Width + rules.Width/2
		return estimate{centre, 0.5}
	}
	b, side := rowsBoardOf(p), p.Ply()%2
	moves := b.candidates(side, make([]candidate, 0, rootBreadth))
	if b.threats[side] > 0 {
		cell, _ := b.winningCell(side)
		return estimate{cell, 1}
	}
	if b.threats[1-side] > 0 {
		cell, _ := b.winningCell(1 - side)
		moves = []candidate{{cell: cell}}
	}
	if fork := b.fork(1 - side); fork >= 0 && b.threats[1-side] == 0 {
		moves = b.answersTo(fork, side, moves[:0])
	}
	for i := range moves {
		moves[i].appeal = random.Int32N(maxNoise)
	}
	s := &rowsSearch{rowsBoard: b, budget: work, table: spareTables.Get().(*transpositions)}
	defer spareTables.Put(s.table)
	clear(s.table[:])
	cell, score := s.deepen(side, moves)
	return estimate{cell, 1 / (1 + math.Exp(-float64(score)/scoreForOdds))}
}

// deepen searches the root's moves one ply deeper in each pass, until the result is forced or the
// budget is spent, and returns the best. Each move's appeal field must hold random noise, which is
// added to its score.
func (s *rowsSearch) deepen(side int, moves []candidate) (cell int, score int32) {
	if len(moves) == 1 {
		// The move is forced, but an analysis still wants its score.
		s.steps /= 20
	}
	for depth := 0; depth <= s.empty*plyCost && score > -forced && score < forced && !s.exhausted(); depth += plyCost {
		best, bestScore := -1, int32(-2*won)
		for i, move := range moves {
			alpha := bestScore - move.appeal
			var found int32
			if i > 0 {
				found = s.try(move.cell, side, depth, 0, alpha, alpha+1)
			}
			if i == 0 || found > alpha {
				found = s.try(move.cell, side, depth, 0, alpha, 2*won)
			}
			if s.exhausted() {
				break
			}
			if found > alpha {
				best, bestScore = i, found+move.appeal
			}
		}
		// A pass that was cut short counts, unless it only saw that the old choice loses.
		if best >= 0 && (bestScore > -forced || !s.exhausted()) {
			score = bestScore
			toFront(moves, best)
		}
	}
	return moves[0].cell, score
}

// search returns the position's score for the side to move, by alpha-beta. Depth is what is left to
// search, and ply the distance from the root. Once the budget is exhausted, the score means
// nothing.
func (s *rowsSearch) search(side, depth int, ply, alpha, beta int32) int32 {
	switch {
	case s.threats[side] > 0:
		return won - ply*maxNoise
	case s.empty == 0 || !s.spend():
		return 0
	case s.threats[1-side] > 0:
		block, unstoppable := s.winningCell(1 - side)
		if unstoppable {
			return (ply+1)*maxNoise - won
		}
		return s.try(block, side, depth, ply, alpha, beta)
	}
	entry := s.table.find(s.hash)
	if score, ok := entry.cutoff(s.hash, depth, ply, alpha, beta); ok {
		return score
	}
	if entry.hash != s.hash && s.winsByThreats(side) {
		score := won - (ply+threatDepth)*maxNoise
		*entry = newEntry(s.hash, 0, 1000, ply, score, -2*won, 2*won)
		return score
	}
	if depth <= 0 {
		return s.evaluate(side)
	}

	var buffer [32]candidate
	var moves []candidate
	cost := plyCost
	if fork := s.fork(1 - side); fork >= 0 {
		moves, cost = s.answersTo(fork, side, buffer[:0]), answerCost
	} else {
		moves = s.candidates(side, buffer[:0:breadth])
	}
	if entry.hash == s.hash {
		toFront(moves, max(0, slices.IndexFunc(moves, func(c candidate) bool { return c.cell == int(entry.best) })))
	}
	best, bestCell := int32(-2*won), 0
	for i, move := range moves {
		floor := max(alpha, best)
		var score int32
		if i > 0 {
			score = s.try(move.cell, side, depth-cost-min(i*lateReduction, maxLateReduction), ply, floor, floor+1)
		}
		if i == 0 || score > floor {
			score = s.try(move.cell, side, depth-cost, ply, floor, beta)
		}
		if score > best {
			best, bestCell = score, move.cell
		}
		if best >= beta {
			break
		}
	}
	*entry = newEntry(s.hash, bestCell, depth, ply, best, alpha, beta)
	return best
}

// evaluate scores a position without searching. The possible lines of the side to move count a
// quarter more than the opponent's, as that side can use them first.
func (s *rowsSearch) evaluate(side int) int32 {
	return s.worth[side]*5/4 - s.worth[1-side]
}

// try returns a move's score for the side that makes it, and leaves the board as it was.
func (s *rowsSearch) try(cell, side, depth int, ply, alpha, beta int32) int32 {
	s.place(cell, side)
	score := -s.search(1-side, depth, ply+1, -beta, -alpha)
	s.undo(cell, side)
	return score
}

func toFront(moves []candidate, index int) {
	chosen := moves[index]
	copy(moves[1:], moves[:index])
	moves[0] = chosen
}
