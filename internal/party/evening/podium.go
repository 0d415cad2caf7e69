package evening

import (
	"slices"

	"tttd/protocol"
)

// Somebody whom the host has removed has no place on an evening's podium, and the others move up.
// The podium becomes final when the host takes the next step, so that no later removal or pardon
// changes the champion.

func (r Record) isPodiumFinal() bool { return r.HasReached(protocol.StepCrowd) }

// vacatedOn returns the places of a tournament's podium, from 0, that the evening leaves out
// because the host removed their holders before the evening's podium became final.
func (r Record) vacatedOn(podium []protocol.Player) (places []int) {
	if r.isPodiumFinal() {
		return r.Vacated
	}
	for place, who := range podium {
		if who.Gone == protocol.GoneRemoved {
			places = append(places, place)
		}
	}
	return places
}

// podiumFrom returns the evening's podium, given the podium of the tournament that has decided the
// evening.
func (r Record) podiumFrom(podium []protocol.Player) (kept []protocol.Player) {
	vacated := r.vacatedOn(podium)
	for place, who := range podium {
		if !slices.Contains(vacated, place) {
			kept = append(kept, who)
		}
	}
	return kept
}
