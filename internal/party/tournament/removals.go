package tournament

import (
	"slices"
	"time"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// A remover is who has taken an entrant out. Each can take back only their own doing.
type remover string

// byHeir is for the second entry of somebody who has entered on two devices.
const byHost, byOrganiser, byTransfer remover = "host", "organiser", "heir"

// takeOut withdraws somebody, and takes their place in the table, in a way that can be undone.
func (r *record) takeOut(player string, by remover) {
	number := r.numberOf(player)
	if number < 0 || r.Entrants[number].TakenOut != "" || r.Status == protocol.TournamentFinished {
		return
	}
	r.Entrants[number].TakenOut, r.Entrants[number].HadLeft = by, r.Entrants[number].Withdrawn
	if r.Status == protocol.TournamentOpen && by != byTransfer {
		r.Removed = append(r.Removed, r.Entrants[number])
	}
	_ = r.withdraw(player) // what it refuses has been ruled out
}

// letBackWithin is how long after its end a tournament still takes back somebody who was taken out.
const letBackWithin = 10 * time.Minute

// mayReopen reports whether a tournament has just finished, and nothing has been built on its result.
func (r *record) mayReopen(now time.Time) bool {
	hasMovedOn := r.PlayOff != "" || r.CrowdRoom != "" || r.Concluded
	return r.Status == protocol.TournamentFinished && !r.Abandoned && !hasMovedOn && now.Sub(r.changedAt) <= letBackWithin
}

// reopenFor sets a finished tournament running again, so that [record.letBack] can put the player back: taking them
// out may be what ended it. If no match is left to play, the tournament ends again at once.
func (r *record) reopenFor(player string, by remover, now time.Time) {
	if number := r.numberOf(player); number >= 0 && r.Entrants[number].TakenOut == by && r.mayReopen(now) {
		r.Status, r.Final, r.EndedEarly = protocol.TournamentRunning, nil, false
	}
}

// letBack undoes takeOut as far as the tournament has not moved on: a walkover of an earlier round stands.
func (r *record) letBack(player string, by remover) {
	wasTakenOut := func(e entrant) bool { return e.Player == player && e.TakenOut == by }
	if place := slices.IndexFunc(r.Removed, wasTakenOut); place >= 0 {
		was := r.Removed[place]
		r.Removed = slices.Delete(r.Removed, place, place+1)
		if r.enter(player) == nil {
			e := &r.Entrants[r.numberOf(player)]
			*e = was.withoutResults()
			e.Team = was.Team
		}
		return
	}
	number := slices.IndexFunc(r.Entrants, wasTakenOut)
	if number < 0 {
		return
	}
	e := &r.Entrants[number]
	e.Withdrawn, e.TakenOut, e.HadLeft = e.HadLeft, "", false
	if !e.Withdrawn && r.Status == protocol.TournamentRunning && !r.isArena() { // an arena soon finds them another game
		r.undoWalkovers(number)
	}
}

// bar is the organiser's way to take somebody out, which also keeps them from entering again.
func (r *record) bar(player string) error {
	if _, err := r.entrantToChange(player); err != nil {
		return err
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
	named := h.Entrants
	if h.Status != protocol.TournamentFinished { // after the end, somebody taken out before the start cannot come back
		named = slices.Concat(named, h.Removed)
	}
	for _, e := range named {
		if slices.Contains(h.Barred, e.Player) {
			barred = append(barred, protocol.Player{Player: e.Player})
		}
	}
	return barred
}
