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
type knockout struct{}

func (knockout) rounds(h *head) int { return pairing.KnockoutRounds(len(h.Entrants)) }

func (knockout) nextPairs(r *record) []pairing.Pair {
	if r.Round == 0 {
		return pairing.Bracket(len(r.Entrants))
	}
	var winners []int
	for _, m := range r.currentMatches() {
		winners = append(winners, m.Players[m.Winner])
	}
	return pairing.Neighbours(winners)
}

func (knockout) takesEntry(bool) bool { return false }

func (knockout) eliminates() bool { return true }

func (knockout) decideByGames(m *match) (side, protocol.Decision) {
	played := len(m.Games)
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

func (knockout) nextClock(h *head, m *match) *protocol.TimeControl {
	if len(m.Games) < matchGames {
		return nil
	}
	options := h.Settings.Options
	initial := tieBreakTime
	if cellsOf(options) > cellsOfSmallBoard {
		initial = tieBreakTimeOnBigBoard
	}
	clock := &protocol.TimeControl{InitialMS: initial.Milliseconds()}
	if options.Clock != nil {
		clock.InitialMS = min(clock.InitialMS, options.Clock.InitialMS)
	}
	return clock
}

func cellsOf(o protocol.Options) int {
	start, err := engine.New(engine.Rules{Variant: engine.Variant(o.Variant), Width: o.Width, Height: o.Height, K: o.K})
	if err != nil {
		return 0 // no room could be made with these options either
	}
	return len(start.Board())
}

func (knockout) addTieBreaks(standing *protocol.Standing, points, opponentsPoints float64) {
	addSonnebornBerger(standing, points, opponentsPoints)
}
