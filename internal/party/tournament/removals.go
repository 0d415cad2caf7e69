package tournament

import (
	"slices"
	"time"

	"tttd/internal/people/player"
	"tttd/protocol"
)

// A remover says who has taken an entrant out. A remover can undo only their own removals.
type remover string

// The values of a [remover]. byTransfer takes out the spare entry of somebody who has entered on
// two devices.
const byHost, byOrganiser, byTransfer remover = "host", "organiser", "heir"

// takeOut withdraws an entrant and strips them of their place in the table. [record.letBack] undoes
// it.
func (r *record) takeOut(player string, by remover) {
	number := r.numberOf(player)
	if number < 0 || r.Entrants[number].TakenOut != "" || r.Status == protocol.TournamentFinished {
		return
	}
	r.Entrants[number].TakenOut, r.Entrants[number].HadLeft = by, r.Entrants[number].Withdrawn
	if r.Status == protocol.TournamentOpen && by != byTransfer {
		r.Removed = append(r.Removed, r.Entrants[number])
	}
	// The checks above have ruled out both of withdraw's errors.
	_ = r.withdraw(player)
}

// letBackWithin is how long after its end a tournament still takes back an entrant who was taken
// out.
const letBackWithin = 10 * time.Minute

// mayReopen reports whether a finished tournament may be set running again: it was not abandoned,
// it last changed within letBackWithin, and nothing, such as a play-off, has been built on its
// result.
func (r *record) mayReopen(now time.Time) bool {
	hasMovedOn := r.PlayOff != "" || r.CrowdRoom != "" || r.Concluded
	return r.Status == protocol.TournamentFinished && !r.Abandoned && !hasMovedOn && now.Sub(r.changedAt) <= letBackWithin
}

// reopenFor sets a finished tournament running again, so that [record.letBack] can put the player
// back: taking them out may be what ended the tournament. If no match is left to play, the
// tournament ends again at once.
func (r *record) reopenFor(player string, by remover, now time.Time) {
	if number := r.numberOf(player); number >= 0 && r.Entrants[number].TakenOut == by && r.mayReopen(now) {
		r.Status, r.Final, r.EndedEarly = protocol.TournamentRunning, nil, false
	}
}

// letBack undoes [record.takeOut], as far as the tournament has not moved on: a walkover of an
// earlier round stands.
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
	// An arena needs nothing undone, as it soon finds the entrant another game.
	if !e.Withdrawn && r.Status == protocol.TournamentRunning && !r.isArena() {
		r.undoWalkovers(number)
	}
}

// bar takes an entrant out for the organiser, and keeps them from entering again.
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

// barredPlayers returns the barred players whom the organiser is shown, without their names.
func (h *head) barredPlayers() (barred []protocol.Player) {
	named := h.Entrants
	// After the end, somebody who was taken out before the start cannot come back.
	if h.Status != protocol.TournamentFinished {
		named = slices.Concat(named, h.Removed)
	}
	for _, e := range named {
		if slices.Contains(h.Barred, e.Player) {
			barred = append(barred, protocol.Player{Player: e.Player})
		}
	}
	return barred
}
