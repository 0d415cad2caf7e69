package search

import (
	"math/rand/v2"
	"slices"
	"sync"

	"tttd/engine"
	"tttd/protocol"
)

// A value is what a position is worth to the side to move, with best play. It is 0 for a draw,
// decided-n for a win in n plies, and n-decided for a loss in n plies.
type value int8

// decided is the value of a game that has already been won.
const decided = 100

func (v value) plies() int { return decided - max(int(v), -int(v)) }

// backUp turns a position's value into the value of the move that led to it: the other side's
// result, one ply further away.
func (v value) backUp() value {
	switch {
	case v > 0:
		return -v + 1
	case v < 0:
		return -v - 1
	}
	return 0
}

// within returns v if its result is at most so many plies away, and otherwise a draw.
func (v value) within(plies int) value {
	if v.plies() > plies {
		return 0
	}
	return v
}

// A solution has the value of every position of a 3×3 variant. [solve] makes it, and it is never
// changed afterwards. Drawn positions are left out of values.
type solution struct {
	key    func(engine.Position) uint32
	values map[uint32]value
	// lastPly is the ply at which an unfinished game is drawn. A position's key need not show the
	// ply, so the map s.values ignores this limit, and [solution.valueOfMove] applies it.
	lastPly    int
	lookaheads []lookahead
}

var (
	classicSolution   = sync.OnceValue(func() *solution { return solve(engine.Classic, keyByCells, 9, classicLookaheads) })
	misereSolution    = sync.OnceValue(func() *solution { return solve(engine.Misere, keyByCells, 9, misereLookaheads) })
	vanishingSolution = sync.OnceValue(func() *solution { return solve(engine.Vanishing, keyByAge, engine.VanishingPlies, vanishingLookaheads) })
)

// keyByCells identifies a position by its marks: nine bits for the opener's, and nine for the
// opponent's.
func keyByCells(p engine.Position) (key uint32) {
	for ply, cell := range p.Moves() {
		key |= 1 << (cell + ply%2*9)
	}
	return key
}

// keyByAge returns a key for a position of the variant vanishing, where the order of the marks
// matters. The key has a decimal digit for each of the last six moves.
func keyByAge(p engine.Position) (key uint32) {
	for _, cell := range p.Moves()[max(0, p.Ply()-6):] {
		key = key*10 + uint32(cell) + 1
	}
	return key
}

// solve lists every position of a variant, and works out their values backwards from the ends of
// games, one ply in each pass. Plain recursion would not do, as positions of vanishing can repeat.
func solve(variant engine.Variant, key func(engine.Position) uint32, lastPly int, lookaheads []lookahead) *solution {
	start, _ := engine.New(engine.Rules{Variant: variant}) // the three variants are valid
	positions, indexOf := []engine.Position{start}, map[uint32]int32{key(start): 0}
	var successors [][]int32
	var values []value
	for i := 0; i < len(positions); i++ {
		p := positions[i]
		successors = append(successors, nil)
		values = append(values, finalValue(p))
		for _, cell := range p.Legal() {
			next := after(p, cell)
			index, seen := indexOf[key(next)]
			if !seen {
				index = int32(len(positions))
				indexOf[key(next)] = index
				positions = append(positions, next)
			}
			successors[i] = append(successors[i], index)
		}
	}

	for plies, changed := 1, true; changed; plies++ {
		changed = false
		for i, next := range successors {
			best := value(-decided)
			for _, index := range next {
				best = max(best, values[index].backUp().within(plies))
			}
			if len(next) > 0 && values[i] == 0 && best != 0 {
				values[i], changed = best, true
			}
		}
	}

	s := &solution{key: key, values: map[uint32]value{}, lastPly: lastPly, lookaheads: lookaheads}
	for k, index := range indexOf {
		if values[index] != 0 {
			s.values[k] = values[index]
		}
	}
	return s
}

// finalValue returns the value of a finished game for the side that would move next. It returns 0
// for a game in play.
func finalValue(p engine.Position) value {
	switch outcome, _ := p.Outcome(); outcome.Winner {
	case engine.None:
		return 0
	case p.Mover(p.Ply()):
		return decided
	}
	return -decided
}

func (s *solution) valueOfMove(p engine.Position, cell int) value {
	return s.values[s.key(after(p, cell))].backUp().within(s.lastPly - p.Ply())
}

// bestMoves returns the moves that look best to a player who sees lookahead plies ahead.
func (s *solution) bestMoves(p engine.Position, lookahead int) (cells []int) {
	best := value(-decided)
	for _, cell := range p.Legal() {
		if v := s.valueOfMove(p, cell).within(lookahead); v > best {
			best, cells = v, []int{cell}
		} else if v == best {
			cells = append(cells, cell)
		}
	}
	return cells
}

// choose picks at random among the moves that look best to a level.
func (s *solution) choose(p engine.Position, sight lookahead, random *rand.Rand) int {
	cells := s.bestMoves(p, pick(sight.plies, random))
	// Levels below hard prefer to set a trap, as people play for a line of their own and hope that
	// it goes unseen.
	hopeful := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return !s.setsTrap(after(p, cell)) })
	if sight.level != protocol.Hard && len(hopeful) > 0 {
		cells = hopeful
	}
	return pick(cells, random)
}

// setsTrap reports whether the last move has set a trap: the side to move has a reply that would
// lose within two plies.
func (s *solution) setsTrap(p engine.Position) bool {
	return slices.ContainsFunc(p.Legal(), func(answer int) bool { return s.valueOfMove(p, answer).within(2) < 0 })
}
