package search

// How well each level plays. The numbers are tuned with tttd duel, so that each level scores 65 to
// 85% against the level below.

import (
	"math"
	"slices"

	"tttd/engine"
	"tttd/protocol"
)

// A skill is how one level plays a game that is too big to solve. The level searches for so many
// steps or, if steps is 0, uses the variant's heuristic and overlooks dangers at missRate.
type skill struct {
	steps    int
	missRate float64
}

var (
	// A ladder has the [skill] of each of the eight bot levels, from the weakest up. One is for
	// k-in-a-row, and one for ultimate.
	rowsLadder     = [8]skill{{missRate: 0.75}, {missRate: 0.15}, {}, {steps: 150}, {steps: 1300}, {steps: 4000}, {steps: 25_000}, {steps: 200_000}}
	ultimateLadder = [8]skill{{missRate: 0.9}, {missRate: 0.45}, {}, {steps: 300}, {steps: 1100}, {steps: 4500}, {steps: 22_000}, {steps: 150_000}}
)

// A lookahead is how one level plays a solved game. For each move, the level picks an entry of
// plies at random, and sees only the results that are at most so many plies away.
type lookahead struct {
	level protocol.Level
	plies []int
}

// How far each bot level looks ahead in the solved variants. A level that looks 1 ply ahead takes a
// win, with 2 plies it blocks, and with 3 it forks.
var (
	perfect = lookahead{protocol.Hard, []int{math.MaxInt}}

	classicLookaheads   = []lookahead{{protocol.Easy, []int{0, 1}}, {protocol.Medium, []int{1, 1, 3, 3, 3, 3, 3}}, perfect}
	misereLookaheads    = []lookahead{{protocol.Easy, []int{0, 1}}, {protocol.Medium, []int{4, 5}}, perfect}
	vanishingLookaheads = []lookahead{
		{protocol.Easy, []int{0, 1}}, {"2", []int{1, 2}}, {"3", []int{2}}, {protocol.Medium, []int{6, 6, 6, 6, 8}}, {"6", []int{6, 8, 8, 8, 8}}, {"7", []int{10, 12}}, perfect,
	}
)

// Levels returns the levels that play differently under the rules, from the weakest up. A level
// that is left out plays like the nearest listed level below it.
func Levels(rules engine.Rules) (levels []protocol.Level) {
	table := solutionOf(rules)
	if table == nil {
		return protocol.Ladder()
	}
	for _, s := range table.lookaheads {
		levels = append(levels, s.level)
	}
	return levels
}

// lookaheadOf returns how far a bot level looks ahead. A level with no entry in s.lookaheads gets
// that of the nearest level below it.
func (s *solution) lookaheadOf(level protocol.Level) lookahead {
	for _, candidate := range slices.Backward(s.lookaheads) {
		if candidate.level.Rung() <= level.Rung() {
			return candidate
		}
	}
	return s.lookaheads[0]
}
