package tournament

import (
	"slices"

	"tttd/internal/store"
	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// start takes the entrants in their present order.
func (r *record) start() error {
	switch {
	case r.Status != protocol.TournamentOpen:
		return errStarted
	case len(r.Entrants) < r.limits().fewestEntrants:
		return errTooFew
	}
	r.Status, r.Starters = protocol.TournamentRunning, len(r.Entrants)
	r.format().begin(r)
	return nil
}

func (h *head) rounds() int {
	if h.InLastRound || h.Status == protocol.TournamentFinished && !h.Abandoned {
		return h.Round
	}
	return h.format().rounds(h)
}

// roundOver does not wait for rooms to be told, so one that cannot be reached holds nobody up once its match is decided.
func (r *record) roundOver() bool {
	return !slices.ContainsFunc(r.currentMatches(), func(m *match) bool { return m.Decided == "" })
}

// nextRound adds the next round's matches, without rooms, or ends the tournament.
func (r *record) nextRound() {
	var pairs []pairing.Pair
	if r.Round < r.rounds() {
		pairs = r.format().nextPairs(r)
	}
	if pairs == nil {
		r.EndedEarly = r.Round < r.rounds()
		r.finish()
		return
	}
	r.Round++
	for i, pair := range pairs {
		m := &match{Round: r.Round, Players: pair, Bronze: r.format().eliminates() && r.Round == r.rounds() && i > 0}
		if m.isBye() {
			if r.Entrants[pair[0]].Withdrawn && !r.format().eliminates() {
				continue
			}
			m.Decided = protocol.DecidedByBye
		}
		r.Matches = append(r.Matches, m)
	}
	r.awardWalkovers()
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

// delete keeps only what it takes to close the rooms, and to know the organiser if they ask again.
func (r *record) delete() {
	r.Status, r.Settings.Name, r.Entrants, r.Aside, r.Barred, r.Final = store.TournamentDeleted, "", nil, nil, nil, nil
	r.Settings.Teams, r.Announcement = nil, ""
}
