package tournament

// An arena can have half a million matches. A record in memory has the recent ones, and only the sum of the others.

import (
	"context"
	"slices"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

const (
	// fewestRecent is eight rounds of the biggest field in rounds.
	fewestRecent = 4 * protocol.MaxEntrants
	// Matches are summed up, and read from the store, so many at a time.
	matchesAtOnce = 256
)

// A past stands for matches that are over, and have left a record. It is never stored, and never changes once it is shared.
type past struct {
	count int
	// held has the numbers of the record's first matches, which are older than some that have left it.
	held []int
	// These are by entrant, and may be shorter than the field.
	forms   []form
	results []standing
	// latest has each entrant's last of these, by number.
	latest map[int]*match
}

func (r *record) recentMatches() int { return max(fewestRecent, 2*len(r.Entrants)) }

// matchCount includes the past.
func (r *record) matchCount() int { return r.past.count + len(r.Matches) }

// numberAt returns the number, from 1, of one of Matches.
func (r *record) numberAt(index int) int {
	if index < len(r.past.held) {
		return r.past.held[index]
	}
	return r.past.count + index + 1
}

// indexOf is the inverse, and reports false for a match that has left the record. It may be beyond the end.
func (r *record) indexOf(number int) (index int, isHere bool) {
	if index := number - r.past.count - 1; index >= len(r.past.held) {
		return index, true
	}
	return slices.BinarySearch(r.past.held, number)
}

// summedUp returns the same version of a record, without its older matches if it has many.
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
	// An entrant's matches count in order, so one that must stay holds back their later ones.
	heldBack := map[int]bool{}
	for index, m := range r.Matches[:older] {
		if m.Decided == "" || m.RoomOpen || heldBack[m.Players[0]] || heldBack[m.Players[1]] {
			heldBack[m.Players[0]], heldBack[m.Players[1]] = true, true
			next.Matches, next.past.held = append(next.Matches, m), append(next.past.held, r.numberAt(index))
			continue
		}
		next.past.count, latest[m] = next.past.count+1, r.numberAt(index)
		if len(r.Entrants) > 0 { // a deleted one has none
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

// pastForms and pastResults return a copy that fits the field.
func (r *record) pastForms() []form {
	forms := make([]form, len(r.Entrants))
	copy(forms, r.past.forms)
	return forms
}

func (r *record) pastResults() []standing {
	rows := make([]standing, len(r.Entrants))
	copy(rows, r.past.results)
	return rows
}

// eachMatch visits all of a record's matches in order, with those of its past, which it reads again.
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
