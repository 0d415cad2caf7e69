package search

// These numbers are tuned with tttd duel, so that each level scores 65 to 85% against the one below.

import (
	"math"
	"slices"

	"tttd/engine"
	"tttd/protocol"
)

// A skill is a search of some steps, or else a glance that overlooks a part of the dangers.
type skill struct {
	steps    int
	missRate float64
}

var (
	rowsLadder     = [8]skill{{missRate: 0.75}, {missRate: 0.15}, {}, {steps: 150}, {steps: 1300}, {steps: 4000}, {steps: 25_000}, {steps: 200_000}}
	ultimateLadder = [8]skill{{missRate: 0.9}, {missRate: 0.45}, {}, {steps: 300}, {steps: 1100}, {steps: 4500}, {steps: 22_000}, {steps: 150_000}}
)

// A sight is how a level plays a solved game. For each move it sees as many plies ahead as one of these, drawn by lot.
type lookahead struct {
	level protocol.Level
	plies []int
}

// With 1 a level takes a win, with 2 it blocks, and with 3 it forks.
var (
	perfect = lookahead{protocol.Hard, []int{math.MaxInt}}

	classicLookaheads   = []lookahead{{protocol.Easy, []int{0, 1}}, {protocol.Medium, []int{1, 1, 3, 3, 3, 3, 3}}, perfect}
	misereLookaheads    = []lookahead{{protocol.Easy, []int{0, 1}}, {protocol.Medium, []int{4, 5}}, perfect}
	vanishingLookaheads = []lookahead{
		{protocol.Easy, []int{0, 1}}, {"2", []int{1, 2}}, {"3", []int{2}}, {protocol.Medium, []int{6, 6, 6, 6, 8}}, {"6", []int{6, 8, 8, 8, 8}}, {"7", []int{10, 12}}, perfect,
	}
)

// Levels returns those that differ in a game, from the weakest up. Any other plays like the one before it.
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

func (s *solution) lookaheadOf(level protocol.Level) lookahead {
	for _, candidate := range slices.Backward(s.lookaheads) {
		if candidate.level.Rung() <= level.Rung() {
			return candidate
		}
	}
	return s.lookaheads[0]
}
