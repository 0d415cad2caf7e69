package tournament

import (
	"slices"

	"tttd/protocol"
)

var (
	errNotEntered = protocol.Errorf(protocol.CodeNotFound, "that player is not in this tournament")
	errFinished   = protocol.Errorf(protocol.CodeConflict, "the tournament is over")
	errTooFew     = protocol.Errorf(protocol.CodeConflict, "a tournament needs at least two entrants")
	errStarted    = protocol.Errorf(protocol.CodeConflict, "the tournament has started")

	errBarred    error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "barred", Message: "the organiser has taken you out of this tournament"}
	errTooLate   error = &protocol.Error{Code: protocol.CodeConflict, Reason: "entries_closed", Message: "the tournament has no match left for somebody who enters now"}
	errNameTaken error = &protocol.Error{Code: protocol.CodeConflict, Reason: "name_taken", Message: "somebody with this name has entered"}
)

// enter adds a player to the entrants, or takes back an entrant who had withdrawn if the format
// allows that. It changes nothing for a player who is already in.
func (r *record) enter(player string) error {
	number := r.numberOf(player)
	switch {
	case r.Status == protocol.TournamentFinished:
		return errFinished
	case slices.Contains(r.Barred, player):
		return errBarred
	case number >= 0 && !r.Entrants[number].Withdrawn:
		return nil
	case !r.takesEntry(number >= 0):
		return errTooLate
	case number >= 0:
		e := &r.Entrants[number]
		e.Withdrawn, e.TakenOut, e.HadLeft, e.Resting, e.NoShows = false, "", false, false, 0
		return nil
	case len(r.Entrants) >= r.terms().mostEntrants:
		return protocol.Errorf(protocol.CodeFull, "this tournament takes %d entrants", r.terms().mostEntrants)
	}
	newcomer := entrant{Player: player, Team: r.smallestTeam()}
	for _, earlier := range r.Entrants {
		newcomer.Nth = max(newcomer.Nth, earlier.Nth+1)
	}
	r.Entrants = append(r.Entrants, newcomer)
	return nil
}

func (h *head) takesEntry(comingBack bool) bool {
	return h.Status == protocol.TournamentOpen || h.Status == protocol.TournamentRunning && h.schedule().takesEntry(h, comingBack)
}

// entrantToChange returns a player's number, for a request that needs an entrant of a tournament
// that has not finished. It fails with errNotEntered or errFinished.
func (h *head) entrantToChange(player string) (number int, err error) {
	number = h.numberOf(player)
	switch {
	case number < 0:
		return 0, errNotEntered
	case h.Status == protocol.TournamentFinished:
		return 0, errFinished
	}
	return number, nil
}

// withdraw takes a player out of play. Before the start their entry is deleted. After the start
// they stay in the table, and forfeit their match.
func (r *record) withdraw(player string) error {
	number, err := r.entrantToChange(player)
	if err != nil {
		return err
	}
	if r.Status == protocol.TournamentOpen {
		r.Entrants = slices.Delete(r.Entrants, number, number+1)
		return nil
	}
	r.Entrants[number].Withdrawn = true
	r.awardWalkovers()
	return nil
}

// withoutResults returns a new entry for the same player, with their name and with nothing that
// they have done.
func (e entrant) withoutResults() entrant {
	return entrant{Player: e.Player, GivenName: e.GivenName, GivenBy: e.GivenBy, NamedMS: e.NamedMS, Nth: e.Nth, Bot: e.Bot, Program: e.Program}
}
