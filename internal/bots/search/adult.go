package search

import (
	"math/rand/v2"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// These are how far an adult at a party is taken to look ahead in a solved game. Adults never miss
// a win or a block. They know classic so well that they draw three games in four, and are new to
// the other variants.
var (
	adultAtClassic  = lookahead{protocol.Medium, []int{4, 4, 6, 6, 6}}
	adultAtAnyOther = lookahead{protocol.Medium, []int{2, 4, 4, 6}}
)

// ChooseLikeAdult is [Choose] for a made-up guest, who should play about as well as an adult who
// knows the rules but has not studied the game.
func ChooseLikeAdult(p engine.Position, deadline time.Time, random *rand.Rand) int {
	table := solutionOf(p.Rules())
	switch {
	case table == nil:
		return Choose(p, protocol.Medium, deadline, random)
	case p.Rules().Variant == engine.Classic:
		return table.choose(p, adultAtClassic, random)
	}
	return table.choose(p, adultAtAnyOther, random)
}
