package tournament

import (
	"cmp"

	"tttd/internal/party/tournament/pairing"
	"tttd/protocol"
)

// swiss is the [roundFormat] in which each round pairs entrants of like score who have not met.
type swiss struct{}

// rounds returns how many rounds the Swiss has, which depends on the number of entrants: those who
// started or those who are still in, whichever is more.
func (swiss) rounds(h *head) int {
	entrants := max(h.Starters, len(h.active()))
	wanted := cmp.Or(h.Settings.Rounds, pairing.KnockoutRounds(entrants))
	return max(h.Round, min(wanted, entrants-1))
}

func (swiss) nextPairs(r *record) []pairing.Pair {
	field := pairing.Field{Later: r.rounds() - r.Round - 1}
	for _, row := range r.rank() {
		if !row.Withdrawn {
			field.Ranked, field.Points = append(field.Ranked, row.Entrant), append(field.Points, row.Points)
		}
	}
	for _, m := range r.Matches {
		field.Played = append(field.Played, m.Players)
	}
	return pairing.Swiss(field)
}

func (swiss) takesEntry(h *head, _ bool) bool { return h.Round < h.rounds() }

func (swiss) mostBotMatches(h *head, bots int) int {
	mostRounds := cmp.Or(h.Settings.Rounds, pairing.KnockoutRounds(protocol.MaxEntrants))
	return min(pairsAmong(bots), bots*mostRounds/2)
}

// score adds up the points, and works out the Buchholz and Sonneborn-Berger tie-breaks by FIDE's
// rules of March 2026. To an entrant's earlier opponents, the rounds after that entrant's
// withdrawal count as draws. A round that an entrant did not play counts as a match against
// somebody with the entrant's own score, capped at the real opponent's score or, with no opponent,
// at half the rounds.
func (swiss) score(r *record, rows []standing) {
	r.addPoints(rows)
	over := r.Round
	if !r.allDecided() {
		over--
	}
	pairedIn, lastPaired := make([]int, len(rows)), make([]int, len(rows))
	r.eachResult(func(m *match, s side) {
		lastPaired[m.Players[s]] = m.Round
		if m.Round <= over {
			pairedIn[m.Players[s]]++
		}
	})
	worthOf := func(number int) float64 {
		if r.Entrants[number].Withdrawn {
			return rows[number].Points + float64(max(0, over-lastPaired[number]))/2
		}
		return rows[number].Points
	}

	halfTheRounds := float64(r.rounds()) / 2
	r.eachResult(func(m *match, s side) {
		row := &rows[m.Players[s]]
		var worth float64
		switch {
		case m.isBye():
			worth = min(row.Points, halfTheRounds)
		case m.wasPlayed():
			worth = worthOf(m.Players[1-s])
		default:
			worth = min(row.Points, worthOf(m.Players[1-s]))
		}
		row.Buchholz += worth
		row.SonnebornBerger += m.points(s) * worth
	})
	for number := range rows {
		rows[number].Buchholz += float64(max(0, over-pairedIn[number])) * min(rows[number].Points, halfTheRounds)
	}
}
