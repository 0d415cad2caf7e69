// Package pairing says who plays whom in a round of a knockout, a round robin or a Swiss. Its
// functions are pure, and know entrants only by number.
package pairing

import "math/bits"

// Bye stands in for the opponent of an entrant who has none.
const Bye = -1

// A Pair is two entrants, the opener first, or an entrant and [Bye].
type Pair [2]int

func pairOf(a, b int) Pair {
	if a == Bye {
		return Pair{b, a}
	}
	return Pair{a, b}
}

// KnockoutRounds returns how many rounds a knockout of n entrants has.
func KnockoutRounds(n int) int { return bits.Len(uint(max(n, 1) - 1)) }

// Bracket returns the first round of a knockout of n entrants. Byes go to the first entrants, and
// are spread over the bracket.
func Bracket(n int) []Pair {
	order := []int{0}
	for len(order) < n {
		doubled := make([]int, 0, 2*len(order))
		for _, seed := range order {
			doubled = append(doubled, seed, 2*len(order)-1-seed)
		}
		order = doubled
	}
	for i, seed := range order {
		if seed >= n {
			order[i] = Bye
		}
	}
	return Neighbours(order)
}

// Neighbours pairs the winners of a knockout's round, given in the order of their matches.
func Neighbours(winners []int) (pairs []Pair) {
	for i := 0; i+1 < len(winners); i += 2 {
		pairs = append(pairs, pairOf(winners[i], winners[i+1]))
	}
	return pairs
}

// RobinRounds returns how many rounds a round robin of n entrants has.
func RobinRounds(n int) int { return max(0, n+n%2-1) }

// Robin returns one round of a round robin, counted from 0, by the circle method.
func Robin(n, round int) []Pair {
	circle := RobinRounds(n)
	centre := circle
	if centre == n {
		centre = Bye
	}
	pairs := []Pair{pairOf(round, centre)}
	if round%2 == 1 {
		pairs[0] = pairOf(centre, round)
	}
	for step := 1; step <= circle/2; step++ {
		a, b := (round+step)%circle, (round-step+circle)%circle
		if step%2 == 0 {
			a, b = b, a
		}
		pairs = append(pairs, Pair{a, b})
	}
	return pairs
}
