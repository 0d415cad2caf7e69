package tournament

import (
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A match has a fixed number of games. A match that must have a winner, and is level after those
// games, gets a tie-break.

const (
	tieBreakGames = 2
	// The tie-break's clock has no increment, so its games are sure to end.
	tieBreakTime, tieBreakTimeOnBigBoard = 20 * time.Second, 90 * time.Second
	cellsOfSmallBoard                    = 16
)

// decideByGames returns a match's result from its games so far. how is empty while the match needs
// another game. A level tie-break goes to the side with more time left, or else to the lot.
func (h *head) decideByGames(m *match) (winner side, how protocol.Decision) {
	played, matchGames, leader := len(m.Games), h.matchGames(), m.leader()
	switch {
	case played == matchGames && (leader != nobody || !h.terms().eliminates):
		return leader, protocol.DecidedByGames
	case played < matchGames+tieBreakGames:
		return nobody, ""
	case leader != nobody:
		return leader, protocol.DecidedByGames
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

// nextGame returns the fields in which a match's next game differs from the room's last.
func (h *head) nextGame(m *match) protocol.GameChange {
	if len(m.Games) < h.matchGames() {
		return protocol.GameChange{}
	}
	// The options and the tie-break were checked when the tournament was made.
	options, _ := h.Settings.Options.With(protocol.GameChange{Variant: h.Settings.TieBreak})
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
	// The options have been checked, so this cannot fail.
	start, _ := engine.New(o.Rules())
	return len(start.Board())
}
