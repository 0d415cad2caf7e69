package tournament

import (
	"cmp"
	"slices"

	"tttd/protocol"
)

var (
	errNotEntered = protocol.Errorf(protocol.CodeNotFound, "that player is not in this tournament")
	errFinished   = protocol.Errorf(protocol.CodeConflict, "the tournament is over")
	errStarted    = protocol.Errorf(protocol.CodeConflict, "the tournament has started")
)

// enter also takes back somebody who had withdrawn, if the format allows it.
func (r *record) enter(player, name string) error {
	number, running := r.numberOf(player), r.Status == protocol.TournamentRunning
	switch {
	case r.Status == protocol.TournamentFinished:
		return errFinished
	case slices.Contains(r.Barred, player):
		return protocol.Errorf(protocol.CodeForbidden, "the organiser has taken you out of this tournament")
	case number >= 0 && !r.Entrants[number].Withdrawn:
		return nil
	case running && !r.format().takesEntry(number >= 0):
		return errStarted
	case number >= 0:
		r.Entrants[number].Withdrawn, r.Entrants[number].NoShows = false, 0
		return nil
	case len(r.Entrants) >= protocol.MaxEntrants:
		return protocol.Errorf(protocol.CodeFull, "a tournament takes %d entrants", protocol.MaxEntrants)
	}
	r.Entrants = append(r.Entrants, entrant{Player: player})
	return r.rename(player, cmp.Or(name, protocol.FriendlyName(player)))
}

func (r *record) rename(player, name string) error {
	number := r.numberOf(player)
	if number < 0 {
		return errNotEntered
	}
	var taken []string
	for _, other := range r.Entrants {
		if other.Player != player {
			taken = append(taken, other.Name)
		}
	}
	r.Entrants[number].Name = protocol.DistinctName(name, taken...)
	return nil
}

func (r *record) withdraw(player string) error {
	number := r.numberOf(player)
	switch {
	case number < 0:
		return errNotEntered
	case r.Status == protocol.TournamentFinished:
		return errFinished
	case r.Status == protocol.TournamentOpen:
		r.Entrants = slices.Delete(r.Entrants, number, number+1)
		return nil
	}
	r.Entrants[number].Withdrawn = true
	r.awardWalkovers()
	return nil
}

func (r *record) offerTransfer(player, code string) error {
	number := r.numberOf(player)
	if number < 0 {
		return errNotEntered
	}
	r.Entrants[number].TransferCode = code
	return nil
}

// transfer gives an entrant's place, results and seat to another player id.
func (r *record) transfer(code, player string) error {
	number := slices.IndexFunc(r.Entrants, func(e entrant) bool { return e.TransferCode == code })
	switch present := r.numberOf(player); {
	case number < 0 || code == "":
		return protocol.Errorf(protocol.CodeNotFound, "that transfer code is wrong, or has been used")
	case present >= 0 && present != number:
		return protocol.Errorf(protocol.CodeConflict, "this device is already in the tournament as somebody else")
	}
	r.Entrants[number].Player, r.Entrants[number].TransferCode = player, ""
	return nil
}
