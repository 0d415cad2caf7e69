package tournament

// An arena can have half a million matches. So a record in memory holds only the recent matches,
// and sums up the older matches in its past.

import (
	"context"
	"slices"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

const (
	// fewestRecent is the least number of recent matches that a long arena keeps in memory. It
	// equals the matches of eight rounds with the most entrants that a format in rounds allows.
	fewestRecent = 4 * protocol.MaxEntrants
	// matchesAtOnce is the size of a batch of old matches: the fewest worth summing up to drop them
	// from memory, and how many are read back from the store at once.
	matchesAtOnce = 256
)

// A past sums up the finished matches that have been dropped from a record in memory. It is never
// stored, and never changes once it is shared.
type past struct {
	// count is how many old matches have been summed up and dropped from memory.
	count int
	// held has the match numbers of the first entries of record.Matches: old matches that had to
	// stay while later matches were dropped.
	held []int
	// forms and results sum up each entrant's dropped matches, for pairing and for the standings.
	// They are by entrant number, and lack any entrants who have come since.
	forms   []form
	results []standing
	// latest has each entrant's last match among those dropped from memory, by match number.
	latest map[int]*match
}

func (r *record) recentMatches() int { return max(fewestRecent, 2*len(r.Entrants)) }

// matchCount returns how many matches the tournament has had, including those dropped from memory.
func (r *record) matchCount() int { return r.past.count + len(r.Matches) }

// numberAt returns the match number, from 1, of r.Matches[index].
func (r *record) numberAt(index int) int {
	if index < len(r.past.held) {
		return r.past.held[index]
	}
	return r.past.count + index + 1
}

// indexOf returns the index in r.Matches of a match number, and reports false for a match that has
// been dropped. The index of a match that does not exist yet is beyond the end.
func (r *record) indexOf(number int) (index int, isHere bool) {
	if index := number - r.past.count - 1; index >= len(r.past.held) {
		return index, true
	}
	return slices.BinarySearch(r.past.held, number)
}

// summedUp returns the same version of a record, with a long arena's older matches replaced by
// their totals in [record.past], to save memory. Any other record is returned as it is.
func (r *record) summedUp() *record {
	older := len(r.Matches) - r.recentMatches()
	if !r.isArena() || older < len(r.past.held)+matchesAtOnce {
		return r
	}
	next := *r
	next.Matches = make([]*match, 0, r.recentMatches()+matchesAtOnce)
	next.past = past{count: r.past.count, forms: r.pastForms(), results: r.pastResults(), latest: map[int]*match{}}
	latest := map[*match]int{}
	for number, m := range r.past.latest {
		latest[m] = number
	}
	// An entrant's matches must be counted in order, so a match that has to stay holds back its
	// players' later matches.
	heldBack := map[int]bool{}
	for index, m := range r.Matches[:older] {
		if m.Decided == "" || m.RoomOpen || heldBack[m.Players[0]] || heldBack[m.Players[1]] {
			heldBack[m.Players[0]], heldBack[m.Players[1]] = true, true
			next.Matches, next.past.held = append(next.Matches, m), append(next.past.held, r.numberAt(index))
			continue
		}
		next.past.count, latest[m] = next.past.count+1, r.numberAt(index)
		// A deleted tournament has no entrants.
		if len(r.Entrants) > 0 {
			r.addToForms(next.past.forms, m)
			r.addToResults(next.past.results, m)
		}
	}
	for _, f := range next.past.forms {
		if f.latest != nil {
			next.past.latest[latest[f.latest]] = f.latest
		}
	}
	next.Matches = append(next.Matches, r.Matches[older:]...)
	return &next
}

// pastForms returns a copy of each entrant's [form] over the matches dropped from memory, with an
// element for every entrant.
func (r *record) pastForms() []form {
	forms := make([]form, len(r.Entrants))
	copy(forms, r.past.forms)
	return forms
}

// pastResults returns a copy of what each entrant earned in the matches dropped from memory, with
// an element for every entrant.
func (r *record) pastResults() []standing {
	rows := make([]standing, len(r.Entrants))
	copy(rows, r.past.results)
	return rows
}

// eachMatch visits all of a tournament's matches in order. It reads from the store the matches that
// have been dropped from the record.
func (s *Records) eachMatch(ctx context.Context, r *record, visit func(number int, m *match) error) (err error) {
	var stored []store.MatchRow
	for number := 1; number <= r.matchCount() && err == nil; number++ {
		if index, isHere := r.indexOf(number); isHere {
			err = visit(number, r.Matches[index])
			continue
		}
		if len(stored) == 0 || number > stored[len(stored)-1].Number {
			if stored, err = s.store.Matches(ctx, r.Code, number, matchesAtOnce); err != nil {
				return err
			}
			if len(stored) == 0 {
				return store.ErrNoTournament
			}
		}
		var m *match
		if m, err = r.decodeMatch(stored[number-stored[0].Number]); err == nil {
			err = visit(number, m)
		}
	}
	return err
}
