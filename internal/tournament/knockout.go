package tournament

import (
	"time"

	"tttd/engine"
	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

const (
	tieBreakGames = 2
	// The tie-break's clock has no increment, so its games are sure to end.
	tieBreakTime, tieBreakTimeOnBigBoard = 20 * time.Second, 90 * time.Second
	cellsOfSmallBoard                    = 16
)

// In a knockout the winners of neighbouring matches meet. A point is a round survived, so the champion is first.
type knockout struct{ inRounds }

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

func (knockout) eliminates() bool { return true }

func (knockout) decideByGames(h *head, m *match) (side, protocol.Decision) {
	played, matchGames := len(m.Games), h.matchGames()
	tieBreakOver := played == matchGames+tieBreakGames
	if leader := m.leader(); leader != nobody && (played == matchGames || tieBreakOver) {
		return leader, protocol.DecidedByGames
	}
	if !tieBreakOver {
		return nobody, ""
	}
	var lead int64
	for _, g := range m.Games[matchGames:] {
		lead += g.LeftMS[0] - g.LeftMS[1]
	}
	if lead == 0 {
		return nobody, protocol.DecidedByLot
	}
	return sideThat(lead > 0, lead < 0), protocol.DecidedByTime
}

func (knockout) nextGame(h *head, m *match) protocol.GameChange {
	if len(m.Games) < h.matchGames() {
		return protocol.GameChange{}
	}
	options, _ := h.Settings.Options.With(protocol.GameChange{Variant: h.Settings.TieBreak}) // both have been checked
	initial := tieBreakTime
	if cellsOf(options) > cellsOfSmallBoard {
		initial = tieBreakTimeOnBigBoard
	}
	clock := &protocol.TimeControl{InitialMS: initial.Milliseconds()}
	if options.Clock != nil {
		clock.InitialMS = min(clock.InitialMS, options.Clock.InitialMS)
	}
	return protocol.GameChange{Clock: clock, Variant: h.Settings.TieBreak}
}

func cellsOf(o protocol.Options) int {
	start, _ := engine.New(o.Rules()) // they have been checked
	return len(start.Board())
}

func (k knockout) score(r *record, rows []standing) {
	k.inRounds.score(r, rows)
	r.eachResult(func(m *match, s side) {
		row := &rows[m.Players[s]]
		row.Out, row.wonBronze = m.Winner != s || m.Bronze, m.Bronze && m.Winner == s
	})
	// Whoever loses a semi-final is still in until the match for third place.
	for _, m := range r.currentMatches() {
		for s, number := range m.Players {
			awaitsBronze := r.Round == r.rounds()-1 && r.playsForBronze() && m.Decided != "" && m.Winner != s
			if number != pairing.Bye && (awaitsBronze || m.Bronze && m.Decided == "") {
				rows[number].Out = false
			}
		}
	}
}

// playsForBronze needs two losing semi-finalists.
func (h *head) playsForBronze() bool { return h.Settings.Bronze && len(h.Entrants) >= 4 }
