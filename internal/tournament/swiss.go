package tournament

import (
	"cmp"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// In a Swiss each round pairs entrants of like score who have not met.
type swiss struct{ league }

func (swiss) rounds(h *head) int {
	entrants := len(h.Entrants)
	wanted := cmp.Or(h.Settings.Rounds, pairing.KnockoutRounds(entrants))
	return max(0, min(wanted, entrants-1))
}

func (swiss) nextPairs(r *record) []pairing.Pair {
	field := pairing.Field{Rounds: r.rounds()}
	for _, row := range r.standings() {
		if !row.Withdrawn {
			field.Ranked = append(field.Ranked, row.number)
		}
	}
	for _, m := range r.Matches {
		field.Played = append(field.Played, m.Players)
	}
	return pairing.Swiss(field)
}

func (swiss) takesEntry(bool) bool { return true }

func (swiss) addTieBreaks(standing *protocol.Standing, points, opponentsPoints float64) {
	standing.Buchholz += opponentsPoints
	addSonnebornBerger(standing, points, opponentsPoints)
}
