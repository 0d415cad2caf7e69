package pairing

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func hasPerfectMatching(allowed [][]bool, left []int) bool {
	if len(left) == 0 {
		return true
	}
	for i := 1; i < len(left); i++ {
		if allowed[left[0]][left[i]] && hasPerfectMatching(allowed, slices.Concat(left[1:i], left[i+1:])) {
			return true
		}
	}
	return false
}

func TestMatchingAgreesWithBruteForce(t *testing.T) {
	random, possible := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		n := 2 + 2*random.IntN(7)
		allowed, all := make([][]bool, n), make([]int, n)
		for i := range n {
			allowed[i], all[i] = make([]bool, n), i
			for j := range i {
				allowed[i][j] = random.IntN(n) < 3
				allowed[j][i] = allowed[i][j]
			}
		}
		m := newMatching(allowed)
		complete := m.complete()
		if complete != hasPerfectMatching(allowed, all) {
			t.Fatalf("it says %v of %v", complete, allowed)
		}
		if !complete {
			continue
		}
		possible++
		best := slices.IndexFunc(all, func(v int) bool {
			return allowed[0][v] && hasPerfectMatching(allowed, slices.Concat(all[1:v], all[v+1:]))
		})
		if got := m.fixMate(0, 1, 1); got != best {
			t.Fatalf("vertex 0 got %d, not %d, in %v", got, best, allowed)
		}
		for v, mate := range m.mate {
			if !allowed[v][mate] || m.mate[mate] != v {
				t.Fatalf("%v is no matching of %v", m.mate, allowed)
			}
		}
	}
	if possible < 1000 || possible > 4500 {
		t.Errorf("%d of the graphs had a matching, which tests only one answer", possible)
	}
}

func TestSwissPairsNeighboursAndGivesTheLastTheBye(t *testing.T) {
	got := Swiss(Field{Ranked: []int{4, 2, 0, 1, 3, 5, 6}, Played: []Pair{{2, 4}, {6, Bye}}, Points: make([]float64, 7), Later: 1})
	if want := []Pair{{5, Bye}, {4, 0}, {2, 1}, {3, 6}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
