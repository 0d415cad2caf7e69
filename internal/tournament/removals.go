package tournament

import (
	"slices"

	"tttd/internal/player"
	"tttd/protocol"
)

// A remover is who has taken an entrant out. Each can take back only their own doing.
type remover string

// byHeir is for the second entry of somebody who has entered on two devices.
const byHost, byOrganiser, byHeir remover = "host", "organiser", "heir"

// takeOut withdraws somebody, and takes their place in the table, in a way that can be undone.
func (r *record) takeOut(player string, by remover) {
	number := r.numberOf(player)
	if number < 0 || r.Entrants[number].TakenOut != "" || r.Status == protocol.TournamentFinished {
		return
	}
	r.Entrants[number].TakenOut, r.Entrants[number].HadLeft = by, r.Entrants[number].Withdrawn
	if r.Status == protocol.TournamentOpen && by != byHeir {
		r.Aside = append(r.Aside, r.Entrants[number])
	}
	_ = r.withdraw(player) // what it refuses has been ruled out
}

// letBack undoes takeOut as far as the tournament has not moved on: a walkover of an earlier round stands.
func (r *record) letBack(player string, by remover) {
	wasTakenOut := func(e entrant) bool { return e.Player == player && e.TakenOut == by }
	if place := slices.IndexFunc(r.Aside, wasTakenOut); place >= 0 {
		was := r.Aside[place]
		r.Aside = slices.Delete(r.Aside, place, place+1)
		if r.enter(player) == nil {
			e := &r.Entrants[r.numberOf(player)]
			e.Nth, e.GivenName, e.Bot, e.Program, e.Team = was.Nth, was.GivenName, was.Bot, was.Program, was.Team
		}
		return
	}
	number := slices.IndexFunc(r.Entrants, wasTakenOut)
	if number < 0 {
		return
	}
	e := &r.Entrants[number]
	e.Withdrawn, e.TakenOut, e.HadLeft = e.HadLeft, "", false
	if e.Withdrawn || r.Status != protocol.TournamentRunning || r.limits().forgiving {
		return
	}
	for index := r.roundStart(r.Round); index < len(r.Matches); index++ {
		if m := r.Matches[index]; m.Decided == protocol.DecidedByWalkover && slices.Contains(m.Players[:], number) {
			m = r.edit(index)
			m.Decided, m.Winner, m.RoomOpen = "", 0, m.Room != ""
		}
	}
	r.awardWalkovers() // their opponent may have left too
}

// bar is the organiser's way to take somebody out, which also keeps them from entering again.
func (r *record) bar(player string) error {
	switch {
	case r.numberOf(player) < 0:
		return errNotEntered
	case r.Status == protocol.TournamentFinished:
		return errFinished
	}
	r.takeOut(player, byOrganiser)
	if !slices.Contains(r.Barred, player) {
		r.Barred = append(r.Barred, player)
	}
	return nil
}

func (r *record) unbar(who player.Person) {
	r.Barred = slices.DeleteFunc(r.Barred, func(barred string) bool { return barred == who.ID })
	r.letBack(who.ID, byOrganiser)
	r.catchUpWith(who)
}

func (h *head) barredPlayers() (barred []protocol.Player) {
	for _, e := range slices.Concat(h.Entrants, h.Aside) {
		if slices.Contains(h.Barred, e.Player) {
			barred = append(barred, protocol.Player{Player: e.Player})
		}
	}
	return barred
}
