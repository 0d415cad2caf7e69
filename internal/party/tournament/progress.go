package tournament

import (
	"slices"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// start sets an open tournament running. It takes the entrants' present order as the draw for the
// pairings, and does not shuffle them.
func (r *record) start() error {
	switch {
	case r.Status != protocol.TournamentOpen:
		return errStarted
	case len(r.Entrants) < r.terms().fewestEntrants:
		return errTooFew
	}
	r.Status = protocol.TournamentRunning
	r.schedule().begin(r)
	return nil
}

// allDecided reports whether the current matches are over. It does not wait for their rooms to be
// told, so a room that cannot be reached holds nobody up.
func (r *record) allDecided() bool {
	return !slices.ContainsFunc(r.currentMatches(), func(m *match) bool { return m.Decided == "" })
}

func (r *record) finish() {
	r.Status, r.Paused = protocol.TournamentFinished, false
	r.Final = r.finalTable()
}

// abandon ends a tournament where it stands. Nobody gets anything from a match that was not over.
func (r *record) abandon() {
	r.Abandoned = true
	r.cutShort(protocol.DecidedByNoShow)
}

// cutShort finishes a tournament, having voided the matches that were not over.
func (r *record) cutShort(how protocol.Decision) {
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		if r.Matches[index].Decided == "" {
			m := r.edit(index)
			m.Winner, m.Decided = nobody, how
		}
	}
	r.finish()
}

// delete marks a tournament as deleted. It keeps only what is needed to close the rooms, and to
// recognise the organiser if they repeat the request.
func (r *record) delete() {
	r.Status, r.Settings.Name, r.Entrants, r.Removed, r.Barred, r.Final = store.TournamentDeleted, "", nil, nil, nil, nil
	r.Settings.Teams, r.Announcement = nil, ""
}
