package pairing

// A small field is paired by trying every possible round, best first, until a round leaves all the
// later rounds possible.

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	// mostSearched is the most entrants for whom every possible round is tried. Twelve entrants can
	// be paired in 10,395 ways, and fourteen in thirteen times as many.
	mostSearched = 12
	searchSteps  = 5_000_000
)

// A graph is an adjacency matrix that says who may still be paired. Its vertices are the entrants,
// and the bye if there is one.
type graph [][]bool

func (g graph) set(edges []Pair, allowed bool) {
	for _, e := range edges {
		g[e[0]][e[1]], g[e[1]][e[0]] = allowed, allowed
	}
}

// leastDegree returns the fewest opponents that any vertex has left, which bounds how many more
// rounds there can be.
func (g graph) leastDegree() int {
	least := len(g)
	for _, row := range g {
		degree := 0
		for _, allowed := range row {
			if allowed {
				degree++
			}
		}
		least = min(least, degree)
	}
	return least
}

// A search tries the ways to pair off a graph's vertices. Each pair that it tries uses up one of
// its steps, and it ends early once none is left.
type search struct {
	graph
	steps int
}

// eachWay calls found with every way to pair the vertices that are not in the bit set taken, until
// found reports true. Vertex 0 gets no mate below firstMate.
func (s *search) eachWay(edges []Pair, taken uint, firstMate int, found func([]Pair) bool) bool {
	v := bits.TrailingZeros(^taken) // the first vertex that is not taken
	if v == len(s.graph) {
		return found(edges)
	}
	for mate := max(v+1, firstMate); mate < len(s.graph) && s.steps > 0; mate++ {
		if taken&(1<<mate) != 0 || !s.graph[v][mate] {
			continue
		}
		s.steps--
		if s.eachWay(append(edges, Pair{v, mate}), taken|1<<v|1<<mate, 0, found) {
			return true
		}
	}
	return false
}

// leaves reports whether the given round leaves room for as many later rounds as more says. Their
// order does not matter, so only one order is tried: that in which vertex 0's mates rise, from
// firstMate.
func (s *search) leaves(round []Pair, more, firstMate int) bool {
	if more == 0 {
		return true
	}
	s.set(round, false)
	defer s.set(round, true)
	return s.eachWay(nil, 0, firstMate, func(next []Pair) bool { return s.leaves(next, more-1, next[0][1]+1) })
}

// searchBest returns the best round that leaves more rounds possible, or nil if it finds none. The
// bye, which is the vertex with no entry in points, goes to as low an entrant as it can. After
// that, the sum of the squared gaps in points is as small as it can be.
func searchBest(g graph, points []float64, more int) []Pair {
	type way struct {
		edges     []Pair
		bye       int
		byePoints float64
		gaps      float64
	}
	s := &search{g, searchSteps}
	var ways []way
	s.eachWay(nil, 0, 0, func(edges []Pair) bool {
		w := way{edges: slices.Clone(edges)}
		for _, e := range edges {
			if e[1] == len(points) {
				w.bye, w.byePoints = e[0], points[e[0]]
			} else {
				w.gaps += (points[e[0]] - points[e[1]]) * (points[e[0]] - points[e[1]])
			}
		}
		ways = append(ways, w)
		return false
	})
	slices.SortStableFunc(ways, func(a, b way) int {
		return cmp.Or(cmp.Compare(a.byePoints, b.byePoints), cmp.Compare(a.gaps, b.gaps), cmp.Compare(b.bye, a.bye))
	})
	// Once people have left, not every round may be possible.
	for more = min(more, g.leastDegree()-1); more >= 0; more-- {
		for _, w := range ways {
			if s.leaves(w.edges, more, 0) {
				return w.edges
			}
		}
		if s.steps <= 0 {
			return nil
		}
	}
	return nil
}
