package tournament

import (
	"tttd/internal/party/tournament/pairing"
)

// knockout is the [roundFormat] in which the winners of neighbouring matches meet. An entrant gets
// a point for each round survived, so the champion is first in the table.
type knockout struct{}

func (knockout) rounds(h *head) int { return pairing.KnockoutRounds(len(h.Entrants)) }

func (knockout) nextPairs(r *record) []pairing.Pair {
	if r.Round == 0 {
		return pairing.Bracket(len(r.Entrants))
	}
	var winners, losers []int
	for _, m := range r.currentMatches() {
		winners, losers = append(winners, m.Players[m.Winner]), append(losers, m.Players[1-m.Winner])
	}
	if len(winners) == 2 && r.playsForBronze() {
		winners = append(winners, losers...)
	}
	return pairing.Neighbours(winners)
}

func (knockout) takesEntry(*head, bool) bool { return false }

func (knockout) mostBotMatches(_ *head, bots int) int { return min(pairsAmong(bots), bots) }

func (knockout) score(r *record, rows []standing) {
	r.scoreByMatches(rows)
	r.eachResult(func(m *match, s side) {
		row := &rows[m.Players[s]]
		row.Out, row.wonBronze = m.Winner != s || m.Bronze, m.Bronze && m.Winner == s
	})
	// Whoever loses a semi-final is still in until the match for third place.
	for _, m := range r.currentMatches() {
		for s, number := range m.Players {
			awaitsBronze := !r.Abandoned && r.Round == r.rounds()-1 && r.playsForBronze() && m.Decided != "" && m.Winner != s
			if number != pairing.Bye && (awaitsBronze || m.Bronze && m.Decided == "") {
				rows[number].Out = false
			}
		}
	}
}

// playsForBronze reports whether a knockout has a match for third place, which needs two losing
// semi-finalists.
func (h *head) playsForBronze() bool { return h.Settings.Bronze && len(h.Entrants) >= 4 }
