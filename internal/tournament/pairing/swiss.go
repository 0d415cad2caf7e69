package pairing

import "slices"

// A Field is what a Swiss round is paired from.
type Field struct {
	// Ranked has the entrants who are still in, best first.
	Ranked []int
	// Played has every pair and bye so far.
	Played []Pair
	// Rounds is how many the tournament has in all.
	Rounds int
}

// Swiss pairs entrants of like rank. Nobody meets twice, and nobody has a bye
// while another has had fewer. If that cannot be done, it returns nil.
func Swiss(f Field) []Pair {
	if len(f.Ranked) < 2 {
		return nil
	}
	// The bye is one more vertex, after the last entrant.
	vertices := slices.Clone(f.Ranked)
	if len(vertices)%2 == 1 {
		vertices = append(vertices, Bye)
	}
	allowed := f.allowedPairs(vertices)

	// Up to half as many rounds as entrants, any choice leaves a next round (by
	// Dirac's theorem). Beyond that only a round robin's rounds are sure to.
	if f.Rounds > len(vertices)/2 {
		if pairs := closestRobinRound(f.Ranked, vertices, allowed); pairs != nil {
			return pairs
		}
	}
	m := newMatching(allowed)
	if !m.complete() {
		return nil
	}
	var pairs []Pair
	if last := len(vertices) - 1; vertices[last] == Bye {
		pairs = append(pairs, Pair{vertices[m.fixMate(last, last-1, -1)], Bye})
	}
	for v := range vertices {
		if !m.fixed[v] {
			pairs = append(pairs, Pair{vertices[v], vertices[m.fixMate(v, v+1, 1)]})
		}
	}
	return pairs
}

func (f Field) allowedPairs(vertices []int) [][]bool {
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

// closestRobinRound returns, of the rounds of a round robin that are still allowed, the one with the most even pairs.
func closestRobinRound(ranked, vertices []int, allowed [][]bool) (closest []Pair) {
	entrants, rankOf := slices.Sorted(slices.Values(ranked)), map[int]int{}
	for rank, entrant := range vertices {
		rankOf[entrant] = rank
	}
	leastGap := 0
	for round := range RobinRounds(len(entrants)) {
		pairs, gap, usable := Robin(len(entrants), round), 0, true
		for i, p := range pairs {
			pairs[i][0] = entrants[p[0]]
			if p[1] != Bye {
				pairs[i][1] = entrants[p[1]]
			}
			a, b := rankOf[pairs[i][0]], rankOf[pairs[i][1]]
			gap += (a - b) * (a - b)
			usable = usable && allowed[a][b]
		}
		if usable && (closest == nil || gap < leastGap) {
			closest, leastGap = pairs, gap
		}
	}
	return closest
}
