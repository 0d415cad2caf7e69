package search

import (
	"math/rand/v2"

	"tttd/engine"
	"tttd/protocol"
)

// A method is how moves are found and judged in a variant. It has either a solution, or else all of
// heuristic, search, ladder and tactics.
type method struct {
	// solution returns the table of a game that is small enough to solve.
	solution func() *solution
	// firstMove, if set, picks a bot's move on an empty board, so that its games differ.
	firstMove func(rules engine.Rules, random *rand.Rand) int
	// heuristic picks a move for a weak bot level. It looks no further than the next move, and the
	// higher missRate is, from 0 to 1, the more often it overlooks a danger.
	heuristic func(p engine.Position, missRate float64, random *rand.Rand) int
	// search finds the best move that it can within a budget.
	search func(p engine.Position, work budget, random *rand.Rand) estimate
	ladder [8]skill
	// tactics returns a board on which short forced wins are proved.
	tactics func(engine.Position) tactics
	// cause, if set, says what a bad move has allowed or passed over, and which cells show that.
	cause func(p engine.Position, move *protocol.MoveAnalysis) (protocol.Cause, []int)
}

var rowsMethod = method{
	firstMove: nearCentre, heuristic: heuristicInRows, search: searchRows, ladder: rowsLadder, tactics: rowsTacticsOf, cause: causeInRows,
}

var methods = map[engine.Variant]method{
	engine.Classic:   {solution: classicSolution, cause: causeInRows},
	engine.Misere:    {solution: misereSolution},
	engine.Vanishing: {solution: vanishingSolution},
	engine.Ultimate:  {heuristic: heuristicInUltimate, search: searchUltimate, ladder: ultimateLadder, tactics: ultimateTacticsOf, cause: causeInUltimate},
	engine.Gomoku:    rowsMethod,
	engine.Custom:    rowsMethod,
}

// FixedSizeVariants returns the names of the variants whose board has a fixed size. A command-line
// flag can choose such a game by its name alone.
func FixedSizeVariants() (names []string) {
	for _, variant := range engine.Variants() {
		if _, _, resizable := variant.SideLimits(); !resizable {
			names = append(names, string(variant))
		}
	}
	return names
}

func methodOf(rules engine.Rules) method {
	if rules.Variant == engine.Custom && rules.Width == 3 && rules.Height == 3 {
		return methods[engine.Classic] // it is the same game
	}
	return methods[rules.Variant]
}

// solutionOf returns a game's solution, which is computed on first use, or nil if the game is too
// big to solve.
func solutionOf(rules engine.Rules) *solution {
	if solved := methodOf(rules).solution; solved != nil {
		return solved()
	}
	return nil
}

// IsSolved reports whether a game is so small that its moves are looked up, and its analysis is
// exact.
func IsSolved(rules engine.Rules) bool { return methodOf(rules).solution != nil }
