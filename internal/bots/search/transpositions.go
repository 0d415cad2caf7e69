package search

// transpositions has what a search has found about positions, which it reaches again by other orders of moves.
// A position takes the place of any other with the same slot.
type transpositions [1 << 15]finding

type finding struct {
	hash uint64
	// The score lies from least to most. A forced one counts its plies from this position.
	least, most int32
	best, depth int16
}

func (t *transpositions) find(hash uint64) *finding { return &t[hash%uint64(len(t))] }

// remember takes a score that was searched for between alpha and beta.
func remember(hash uint64, best, depth int, ply, score, alpha, beta int32) finding {
	f := finding{hash: hash, least: -2 * won, most: 2 * won, best: int16(best), depth: int16(depth)}
	if score > alpha {
		f.least = shifted(score, ply)
	}
	if score < beta {
		f.most = shifted(score, ply)
	}
	return f
}

// settles returns a score that makes a search needless, if the finding has one.
func (f *finding) settles(hash uint64, depth int, ply, alpha, beta int32) (score int32, ok bool) {
	if f.hash != hash || int(f.depth) < depth && f.least < forced && f.most > -forced {
		return 0, false
	}
	least, most := shifted(f.least, -ply), shifted(f.most, -ply)
	if least >= beta || least == most {
		return least, true
	}
	return most, most <= alpha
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
