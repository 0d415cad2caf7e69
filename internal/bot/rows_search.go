package bot

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

const (
	rowsSteps = 200_000
	// Only this many of the likeliest moves are tried, at the root and below it.
	rootBreadth, breadth = 20, 10
	// At the end of a line, a win by unbroken threats is looked for this many threats deep.
	threatDepth = 8
	// Up to maxNoise is added at random to the score of each move at the root, so that games differ.
	// A ply costs a forced win as much, so that noise never prefers a slower one.
	maxNoise = 12

	won = 1 << 20
	// Any score beyond this is a forced result.
	forced = won / 2
)

// A rowsSearch is alpha-beta with iterative deepening. The answer to a threat is forced, and costs no depth.
type rowsSearch struct {
	*rowsBoard
	budget
	// hints has the cell that was best when a position was last searched, which is tried first.
	hints [1 << 14]int16
}

func searchRows(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) estimate {
	b, side := rowsBoardOf(p), p.Ply()%2
	moves := b.candidates(side, make([]candidate, 0, rootBreadth))
	if p.Ply() == 0 {
		rules := p.Rules()
		jitter := func(size int) int { return size/2 + (random.IntN(3)-1)*(size/7) }
		return estimate{jitter(rules.Height)*rules.Width + jitter(rules.Width), 0.5}
	}
	if level == protocol.Easy && random.IntN(3) > 0 {
		return estimate{moves[random.IntN(len(moves))].cell, 0.5}
	}
	if b.threats[side] > 0 {
		cell, _ := b.winningCell(side)
		return estimate{cell, 1}
	}
	if b.threats[1-side] > 0 {
		cell, _ := b.winningCell(1 - side)
		moves = []candidate{{cell: cell}}
	}
	if level != protocol.Hard {
		// No looking ahead: any cell that seems nearly as good as the best.
		near := slices.IndexFunc(append(moves, candidate{appeal: -1}), func(c candidate) bool { return c.appeal*10 < moves[0].appeal*9 })
		return estimate{moves[random.IntN(near)].cell, 0.5}
	}
	for i := range moves {
		moves[i].appeal = random.Int32N(maxNoise)
	}
	s := &rowsSearch{rowsBoard: b, budget: budget{rowsSteps, deadline}}
	cell, score := s.deepen(side, moves)
	return estimate{cell, 1 / (1 + math.Exp(-float64(score)/400))}
}

// deepen takes each move's appeal as a bonus.
func (s *rowsSearch) deepen(side int, moves []candidate) (cell int, score int32) {
	if len(moves) == 1 {
		s.steps /= 20 // there is no choice, but an analysis still wants the move's worth
	}
	for depth := 1; depth <= s.empty && score > -forced && score < forced && !s.exhausted(); depth++ {
		best, bestScore := -1, int32(-2*won)
		for i, move := range moves {
			s.place(move.cell, side)
			found := move.appeal - s.search(1-side, depth-1, 1, -2*won, move.appeal-bestScore)
			s.lift(move.cell, side)
			if s.exhausted() {
				break
			}
			if found > bestScore {
				best, bestScore = i, found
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

// search returns the position's score for the side to move. Once the budget is exhausted it means nothing.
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
	case depth == 0 && s.winsByThreats(side):
		return won - (ply+threatDepth)*maxNoise
	case depth == 0:
		return s.worth[side]*5/4 - s.worth[1-side]
	}

	var buffer [breadth]candidate
	moves, hint := s.candidates(side, buffer[:0]), &s.hints[s.hash%uint64(len(s.hints))]
	toFront(moves, max(0, slices.IndexFunc(moves, func(c candidate) bool { return c.cell == int(*hint) })))
	best := int32(-2 * won)
	for _, move := range moves {
		if score := s.try(move.cell, side, depth-1, ply, max(alpha, best), beta); score > best {
			best, *hint = score, int16(move.cell)
			if best >= beta {
				break
			}
		}
	}
	return best
}

func (s *rowsSearch) try(cell, side, depth int, ply, alpha, beta int32) int32 {
	s.place(cell, side)
	score := -s.search(1-side, depth, ply+1, -beta, -alpha)
	s.lift(cell, side)
	return score
}

// winsByThreats reports whether the side to move wins with moves that each force the answer.
func (s *rowsSearch) winsByThreats(side int) bool {
	for cell, p := range s.promise[side] {
		if p >= makesThreat && !s.taken[cell] && s.threatWins(cell, side, threatDepth) {
			return true
		}
	}
	return false
}

func (s *rowsSearch) threatWins(cell, side, depth int) bool {
	// A lone threat leads somewhere only if the cell also builds another line.
	if p := s.promise[side][cell]; depth == 0 || p < 2*makesThreat && p.appeal() < threatAppeal+buildAppeal || !s.spend() {
		return false
	}
	s.place(cell, side)
	defer s.lift(cell, side)
	block, unstoppable := s.winningCell(side)
	if unstoppable {
		return true
	}
	s.place(block, 1-side)
	defer s.lift(block, 1-side)
	if s.threats[1-side] > 0 {
		return false
	}
	for _, index := range s.through[cell] {
		w := s.windows[index]
		for i := 0; int(w.marks[side]) == s.k-2 && w.marks[1-side] == 0 && i < s.k; i++ {
			if next := int(w.first) + i*int(w.step); !s.taken[next] && s.threatWins(next, side, depth-1) {
				return true
			}
		}
	}
	return false
}

func toFront(moves []candidate, index int) {
	chosen := moves[index]
	copy(moves[1:], moves[:index])
	moves[0] = chosen
}
