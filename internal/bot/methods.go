package bot

import (
	"math/rand/v2"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A method is how moves are found in a variant. It has a solution, or else the other two.
type method struct {
	// solution is for a game that is small enough to solve.
	solution func() *solution
	search   func(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) estimate
	tactics  func(engine.Position) tactics
}

var methods = map[engine.Variant]method{
	engine.Classic:   {solution: classicSolution},
	engine.Misere:    {solution: misereSolution},
	engine.Vanishing: {solution: vanishingSolution},
	engine.Ultimate:  {search: searchUltimate, tactics: ultimateTacticsOf},
	engine.Gomoku:    {search: searchRows, tactics: rowsTacticsOf},
	engine.Custom:    {search: searchRows, tactics: rowsTacticsOf},
}

// FixedSizeVariants names those that bots can be set to play by name alone, as in a flag.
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

// solutionOf returns nil for a game that is too big to solve.
func solutionOf(rules engine.Rules) *solution {
	if solved := methodOf(rules).solution; solved != nil {
		return solved()
	}
	return nil
}

// search is for a game that has no solution.
func search(p engine.Position, level protocol.Level, deadline time.Time, random *rand.Rand) estimate {
	return methodOf(p.Rules()).search(p, level, deadline, random)
}
