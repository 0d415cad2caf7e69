package pairing

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A Field is the input for pairing a Swiss round: the ranked entrants, who has met whom, and how
// many rounds are to come.
type Field struct {
	// Ranked has the entrants who are still in, best first, and Points their scores.
	Ranked []int
	Points []float64
	// Played has every pair and bye so far.
	Played []Pair
	// Later is how many rounds are to follow this one.
	Later int
}

// Swiss returns the next round of a Swiss. It pairs entrants of like score, in a way that leaves
// the later rounds possible. Nobody meets twice, and nobody has a bye while another entrant has had
// fewer byes. If that cannot be done, Swiss returns nil.
func Swiss(f Field) []Pair {
	if len(f.Ranked) < 2 {
		return nil
	}
	// The bye is one more vertex, after the last entrant.
	vertices := slices.Clone(f.Ranked)
	if len(vertices)%2 == 1 {
		vertices = append(vertices, Bye)
	}
	g := f.allowedPairs(vertices)
	var edges []Pair
	if len(vertices) <= mostSearched {
		edges = searchBest(g, f.Points, f.Later)
	}
	if edges == nil {
		edges = pairBigField(g, vertices, f.Later)
	}

	var pairs []Pair
	for _, e := range edges {
		if pair := pairOf(vertices[e[0]], vertices[e[1]]); pair[1] == Bye {
			pairs = slices.Insert(pairs, 0, pair)
		} else {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// pairBigField pairs a field that is too big to search. It pairs neighbours in the ranking if it
// can show that the later rounds stay possible. Otherwise it takes one round from a set of rounds
// that it knows can all be played, or the neighbours after all if it finds no such set.
func pairBigField(g graph, vertices []int, later int) []Pair {
	neighbours := pairNeighbours(g, vertices)
	// While everyone has half of the field left to meet, there is a next round (by Dirac's
	// theorem).
	if neighbours == nil || g.leastDegree()-later >= len(g)/2 {
		return neighbours
	}
	g.set(neighbours, false)
	leavesAWay := len(chainOfRounds(g, vertices, later)) == later || len(robinRounds(g, vertices)) >= later
	g.set(neighbours, true)
	if leavesAWay {
		return neighbours
	}
	if rounds := robinRounds(g, vertices); len(rounds) > later {
		return slices.MinFunc(rounds, func(a, b []Pair) int { return rankGaps(a) - rankGaps(b) })
	}
	if rounds := chainOfRounds(g, vertices, later+1); len(rounds) > later {
		return rounds[0]
	}
	return neighbours
}

// pairNeighbours gives the bye to the lowest entrant possible, and then gives each vertex, from the
// top, the nearest possible opponent. It returns nil if the round cannot be paired.
func pairNeighbours(g graph, vertices []int) (edges []Pair) {
	m := newMatching(g)
	if !m.complete() {
		return nil
	}
	if last := len(vertices) - 1; vertices[last] == Bye {
		edges = append(edges, Pair{m.fixMate(last, last-1, -1), last})
	}
	for v := range vertices {
		if !m.fixed[v] {
			edges = append(edges, Pair{v, m.fixMate(v, v+1, 1)})
		}
	}
	return edges
}

// byNumber returns the vertices in the order of their entrant numbers, with the bye last. Unlike
// the ranking, this order is the same in every round.
func byNumber(vertices []int) []int {
	order := make([]int, len(vertices))
	for v := range order {
		order[v] = v
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(uint(vertices[a]), uint(vertices[b])) })
	return order
}

// chainOfRounds pairs up to the wanted number of rounds, one after another, and stops if it is
// stuck. Each round depends only on the graph and on how many rounds are still wanted, so once the
// first round has been played, the same later rounds are found again.
func chainOfRounds(g graph, vertices []int, wanted int) (rounds [][]Pair) {
	shuffled := make(graph, len(g))
	for v := range shuffled {
		shuffled[v] = make([]bool, len(g))
	}
	for left := wanted; left > 0; left-- {
		order := byNumber(vertices)
		rand.New(rand.NewPCG(uint64(left), 0)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for i, a := range order {
			for j, b := range order {
				shuffled[i][j] = g[a][b]
			}
		}
		m := newMatching(shuffled)
		if !m.complete() {
			break
		}
		var edges []Pair
		for v, mate := range m.mate {
			if v < mate {
				edges = append(edges, Pair{order[v], order[mate]})
			}
		}
		g.set(edges, false)
		rounds = append(rounds, edges)
	}
	for _, edges := range rounds {
		g.set(edges, true)
	}
	return rounds
}

// robinRounds returns those rounds of a round robin among the vertices in which g still allows
// every pair.
func robinRounds(g graph, vertices []int) (rounds [][]Pair) {
	order := byNumber(vertices)
	for round := range RobinRounds(len(order)) {
		edges := Robin(len(order), round)
		for i, e := range edges {
			edges[i] = Pair{order[e[0]], order[e[1]]}
		}
		if !slices.ContainsFunc(edges, func(e Pair) bool { return !g[e[0]][e[1]] }) {
			rounds = append(rounds, edges)
		}
	}
	return rounds
}

func rankGaps(edges []Pair) (sum int) {
	for _, e := range edges {
		sum += (e[0] - e[1]) * (e[0] - e[1])
	}
	return sum
}

// allowedPairs returns the graph of who may meet whom, and who may have the bye.
func (f Field) allowedPairs(vertices []int) graph {
	met, byes := map[Pair]bool{}, map[int]int{}
	for _, p := range f.Played {
		met[p], met[Pair{p[1], p[0]}] = true, true
		if p[1] == Bye {
			byes[p[0]]++
		}
	}
	fewestByes := byes[slices.MinFunc(f.Ranked, func(a, b int) int { return byes[a] - byes[b] })]
	allowed := make([][]bool, len(vertices))
	for i, a := range vertices {
		allowed[i] = make([]bool, len(vertices))
		for j, b := range vertices {
			if p := pairOf(a, b); p[1] == Bye {
				allowed[i][j] = a != b && byes[p[0]] == fewestByes
			} else {
				allowed[i][j] = a != b && !met[p]
			}
		}
	}
	return allowed
}
