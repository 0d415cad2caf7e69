package tournament

// When somebody changes devices, their entry, or a whole tournament that they organise, passes to
// another player id.

import (
	"context"
	"slices"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// OfferTransfer returns the code with which another device takes over an entrant's place.
func (s *Service) OfferTransfer(ctx context.Context, code string, c player.Caller, id string) (string, error) {
	transferCode := protocol.NewShortCode()
	return transferCode, s.manage(ctx, code, c, func(r *record) error { return r.offerTransfer(id, transferCode) })
}

func (r *record) offerTransfer(player, code string) error {
	number, err := r.entrantToChange(player)
	if err != nil {
		return err
	}
	if r.Entrants[number].Bot != "" {
		return protocol.Errorf(protocol.CodeConflict, "a built-in bot has no device")
	}
	r.Entrants[number].TransferCode = code
	return nil
}

// Transfer gives the caller the entry that a code from [Service.OfferTransfer] is for. Any
// organiser can make such a code, so a transfer moves nothing outside the tournament. It fails with
// not_found for a wrong or used code.
func (s *Service) Transfer(ctx context.Context, code string, c player.Caller, typed string) error {
	transferCode, _ := protocol.ParseShortCode(typed) // if it cannot be read, it matches nobody
	return s.update(ctx, code, func(r *record) error {
		names, err := s.namesOf(ctx, &r.head)
		if err != nil {
			return err
		}
		return r.transfer(transferCode, c.Person, names, s.people.HidesGuestsText())
	})
}

func (r *record) transfer(code string, to player.Person, names names, hidesGuestsText bool) error {
	player := to.ID
	number := slices.IndexFunc(r.Entrants, func(e entrant) bool { return e.TransferCode == code })
	switch {
	case r.Status == protocol.TournamentFinished:
		return errFinished
	case slices.Contains(r.Barred, player):
		return errBarred
	case number < 0 || code == "":
		return protocol.Errorf(protocol.CodeNotFound, "that transfer code is wrong, or has been used")
	}
	moved, present := r.Entrants[number], r.numberOf(player)
	e := &r.Entrants[number]
	// Keep the old name, as the table must not change to the new device's name.
	e.Player, e.TransferCode, e.GivenName = player, "", names[moved.Player].Text
	if hidesGuestsText {
		e.GivenBy = writtenByHost
	} else if moved.GivenName == "" {
		e.GivenBy = writtenByGuest
	}
	if present < 0 || present == number {
		return nil
	}

	// The new device has an entry too, made by somebody who did not know better. That spare entry
	// passes to the lost device, and is taken out.
	second := &r.Entrants[present]
	hasSameName := protocol.DistinctName(to.Shown(), names[moved.Player].Text) != to.Shown()
	if !second.Withdrawn && !hasSameName {
		return protocol.Errorf(protocol.CodeConflict, "this device is already in the tournament as somebody else; withdraw first")
	}
	second.Player = moved.Player
	r.takeOut(moved.Player, byTransfer)
	return nil
}

// TransferTo gives a successor the entries of the player gone, and the tournaments that gone
// organises. It is called when gone's last device has been linked to the successor.
func (s *Service) TransferTo(ctx context.Context, gone string, successor player.Person) error {
	return s.updateEachOf(ctx, gone, func(r *record) { r.transferTo(gone, successor) })
}

func (r *record) transferTo(gone string, successor player.Person) {
	if r.Organiser == gone {
		r.Organiser = successor.ID
	}
	number, own := r.numberOf(gone), r.numberOf(successor.ID)
	if number < 0 || r.Entrants[number].TakenOut != "" {
		return
	}
	if slices.Contains(r.Barred, successor.ID) || own >= 0 && r.matchesAttended(own) >= r.matchesAttended(number) {
		r.Entrants[number].IsSpare = true
		r.takeOut(gone, byTransfer)
		return
	}
	// Of two entries, the successor keeps the entry that has played more.
	if own >= 0 {
		r.Entrants[own].Player, r.Entrants[own].IsSpare = gone, true
	}
	r.Entrants[number].Player = successor.ID
	r.takeOut(gone, byTransfer)
}

func (r *record) matchesAttended(number int) (cameTo int) {
	cameTo = r.pastForms()[number].cameTo
	for _, m := range r.Matches {
		if s := m.sideOf(number); s != nobody && m.Came[s] {
			cameTo++
		}
	}
	return cameTo
}
