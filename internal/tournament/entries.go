package tournament

import (
	"cmp"
	"slices"
	"strings"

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

// enter also takes back somebody who had withdrawn, if the format allows it.
func (r *record) enter(player, name string) error {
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
		e.Withdrawn, e.TakenOut, e.Resting, e.NoShows = false, "", false, 0
		return nil
	case len(r.Entrants) >= r.mostEntrants():
		return protocol.Errorf(protocol.CodeFull, "this tournament takes %d entrants", r.mostEntrants())
	}
	r.Entrants = append(r.Entrants, entrant{Player: player, OwnName: name})
	r.show(len(r.Entrants)-1, name)
	return nil
}

func (h *head) takesEntry(comingBack bool) bool {
	return h.Status == protocol.TournamentOpen || h.Status == protocol.TournamentRunning && h.format().takesEntry(h, comingBack)
}

func (h *head) mostEntrants() int {
	if h.isArena() {
		return protocol.MaxArenaEntrants
	}
	return protocol.MaxEntrants
}

// show gives an entrant a name that is unlike every other.
func (r *record) show(number int, name string) {
	r.Entrants[number].Name = protocol.DistinctName(name, r.namesOfOthers(r.Entrants[number].Player)...)
}

func (h *head) namesOfOthers(player string) (names []string) {
	for _, other := range h.Entrants {
		if other.Player != player {
			names = append(names, other.Name)
		}
	}
	return names
}

func isTaken(name string, taken ...string) bool { return protocol.DistinctName(name, taken...) != name }

// rename is the organiser's, and holds in this tournament alone.
func (r *record) rename(player, name string) error {
	number := r.numberOf(player)
	if number < 0 {
		return errNotEntered
	}
	r.Entrants[number].GivenName = name
	r.show(number, name)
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

// transfer gives an entrant's place, results and seat to another player id, and returns the one that had them.
func (r *record) transfer(code, player string) (from string, err error) {
	number := slices.IndexFunc(r.Entrants, func(e entrant) bool { return e.TransferCode == code })
	if number < 0 || code == "" {
		return "", protocol.Errorf(protocol.CodeNotFound, "that transfer code is wrong, or has been used")
	}
	moved, present := r.Entrants[number], r.numberOf(player)
	r.Entrants[number].Player, r.Entrants[number].TransferCode, r.Entrants[number].Bot = player, "", ""
	if present < 0 || present == number {
		return moved.Player, nil
	}

	// Somebody who entered a second time, not knowing better, leaves that entry to the device that they have lost.
	ghost := r.Entrants[present]
	if !ghost.Withdrawn && !isTaken(ghost.ownName(), moved.ownName(), moved.Name) {
		return "", protocol.Errorf(protocol.CodeConflict, "this device is already in the tournament as somebody else; withdraw first")
	}
	r.Entrants[present].Player = moved.Player
	_ = r.withdraw(moved.Player) // it fails only once the tournament is over
	return moved.Player, nil
}

// ownName allows for an entrant of format 1, of whom only the name that is shown is known.
func (e entrant) ownName() string { return cmp.Or(e.OwnName, strings.TrimRight(e.Name, " 0123456789")) }
