package search

// transpositions has what a search has found about positions, which it reaches again by other orders of moves.
// A position takes the place of any other with the same slot.
type transpositions [1 << 15]tableEntry

type tableEntry struct {
	hash uint64
	// The score lies from lower to upper. A forced one counts its plies from this position.
	lower, upper int32
	best, depth  int16
}

func (t *transpositions) find(hash uint64) *tableEntry { return &t[hash%uint64(len(t))] }

// newEntry takes a score that was searched for between alpha and beta.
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

// cutoff returns a score that makes a search needless, if the tableEntry has one.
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

// shifted brings a forced result nearer by some plies.
func shifted(score, plies int32) int32 {
	switch {
	case score > forced:
		return score + plies*maxNoise
	case score < -forced:
		return score - plies*maxNoise
	}
	return score
}
