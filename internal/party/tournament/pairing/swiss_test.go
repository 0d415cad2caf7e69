package pairing

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A reference pairs a Swiss by brute force. With an odd field, its last number is the bye.
type reference struct {
	size   int
	met    map[Pair]bool
	points []float64
}

func (r reference) eachRound(left []int, round []Pair, found func([]Pair) bool) bool {
	if len(left) == 0 {
		return found(round)
	}
	for i := 1; i < len(left); i++ {
		pair := Pair{left[0], left[i]}
		if !r.met[pair] && r.eachRound(slices.Concat(left[1:i], left[i+1:]), append(slices.Clone(round), pair), found) {
			return true
		}
	}
	return false
}

func (r reference) everyone() (numbers []int) {
	for number := range r.size + r.size%2 {
		numbers = append(numbers, number)
	}
	return numbers
}

func (r reference) mark(round []Pair, met bool) {
	for _, pair := range round {
		r.met[pair] = met
	}
}

func (r reference) leaves(round []Pair, later int) bool {
	r.mark(round, true)
	defer r.mark(round, false)
	return later == 0 || r.eachRound(r.everyone(), nil, func(next []Pair) bool { return r.leaves(next, later-1) })
}

// cost counts the points of whoever has the bye far above any gaps.
func (r reference) cost(round []Pair) (cost float64) {
	for _, pair := range round {
		if pair[1] == r.size {
			cost += 1000 * r.points[pair[0]]
		} else {
			gap := r.points[pair[0]] - r.points[pair[1]]
			cost += gap * gap
		}
	}
	return cost
}

func (r reference) leastCost(later int) float64 {
	least := math.Inf(1)
	r.eachRound(r.everyone(), nil, func(round []Pair) bool {
		if r.cost(round) < least && r.leaves(round, later) {
			least = r.cost(round)
		}
		return false
	})
	return least
}

func (r reference) field(played []Pair, later int) Field {
	f := Field{Ranked: r.everyone()[:r.size], Played: played, Later: later}
	slices.SortStableFunc(f.Ranked, func(a, b int) int { return cmp.Compare(r.points[b], r.points[a]) })
	for _, number := range f.Ranked {
		f.Points = append(f.Points, r.points[number])
	}
	return f
}

func TestASmallSwissIsPairedAsWellAsBruteForceCan(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct{ size, rounds int }{{5, 4}, {6, 5}, {7, 6}, {8, 5}, {8, 7}, {9, 7}, {10, 7}} {
		for range 4 {
			r := reference{c.size, map[Pair]bool{}, make([]float64, c.size)}
			var played []Pair
			for later := c.rounds - 1; later >= 0; later-- {
				pairs := Swiss(r.field(played, later))
				played = append(played, pairs...)
				var round []Pair
				for _, pair := range pairs {
					if pair[1] == Bye {
						pair[1] = c.size
					}
					round = append(round, Pair{min(pair[0], pair[1]), max(pair[0], pair[1])})
				}
				if got, want := r.cost(round), r.leastCost(later); got != want || !r.leaves(round, later) {
					t.Fatalf("%+v with %d to come and points %v: got %v, which costs %v; want %v", c, later, r.points, round, got, want)
				}
				r.mark(round, true)
				for _, pair := range pairs {
					if pair[1] == Bye {
						r.points[pair[0]]++
					} else {
						r.points[pair[random.IntN(2)]]++
					}
				}
			}
		}
	}
}
