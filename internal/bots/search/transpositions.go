package search

// transpositions is a hash table of what a search has found about positions, which saves work when
// another order of moves reaches the same position. A new entry replaces whatever was in its slot.
type transpositions [1 << 15]tableEntry

// A tableEntry is the result of searching one position to some depth, with the best cell found.
type tableEntry struct {
	hash uint64
	// The position's score lies from lower to upper. A forced result counts its plies from this
	// position, and not from the root.
	lower, upper int32
	best, depth  int16
}

// find returns the slot for a hash. The slot may hold the entry of another position.
func (t *transpositions) find(hash uint64) *tableEntry { return &t[hash%uint64(len(t))] }

// newEntry records a score that was searched for between alpha and beta. A score that is not
// strictly between them is only a bound.
func newEntry(hash uint64, best, depth int, ply, score, alpha, beta int32) tableEntry {
	e := tableEntry{hash: hash, lower: -2 * won, upper: 2 * won, best: int16(best), depth: int16(depth)}
	if score > alpha {
		e.lower = shifted(score, ply)
	}
	if score < beta {
		e.upper = shifted(score, ply)
	}
	return e
}

// cutoff returns the position's score, if the entry knows enough to make a search needless.
func (e *tableEntry) cutoff(hash uint64, depth int, ply, alpha, beta int32) (score int32, ok bool) {
	if e.hash != hash || int(e.depth) < depth && e.lower < forced && e.upper > -forced {
		return 0, false
	}
	lower, upper := shifted(e.lower, -ply), shifted(e.upper, -ply)
	if lower >= beta || lower == upper {
		return lower, true
	}
	return upper, upper <= alpha
}

// shifted returns the score of a forced result as if it came so many plies sooner. It returns any
// other score unchanged.
func shifted(score, plies int32) int32 {
	switch {
	case score > forced:
		return score + plies*maxNoise
	case score < -forced:
		return score - plies*maxNoise
	}
	return score
}
