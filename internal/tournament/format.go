package tournament

import (
	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// matchGames lets each player open once.
const matchGames = 2

// A format is what differs between kinds of tournament. Each is one file.
type format interface {
	// rounds returns how many the present field needs.
	rounds(h *head) int
	// nextPairs returns nil if no further round can be paired.
	nextPairs(r *record) []pairing.Pair
	// takesEntry reports whether somebody may enter after the start, or come back after withdrawing.
	takesEntry(comingBack bool) bool
	// eliminates is true if each match must have a winner, and its loser is out.
	eliminates() bool
	// decideByGames returns no decision while the match needs another game.
	decideByGames(m *match) (winner side, how protocol.Decision)
	// nextClock returns the clock of a match's next game, or nil to keep the room's.
	nextClock(h *head, m *match) *protocol.TimeControl
	// addTieBreaks credits a standing with one opponent, against whom it got some points.
	addTieBreaks(standing *protocol.Standing, points, opponentsPoints float64)
}

var formats = map[protocol.Format]format{
	protocol.Knockout:   knockout{},
	protocol.RoundRobin: roundRobin{},
	protocol.Swiss:      swiss{},
}

func (h *head) format() format { return formats[h.Settings.Format] }

// league has the rules of a format in which everybody plays every round, and a match may be drawn.
type league struct{}

func (league) eliminates() bool { return false }

func (league) decideByGames(m *match) (side, protocol.Decision) {
	if len(m.Games) < matchGames {
		return nobody, ""
	}
	return m.leader(), protocol.DecidedByGames
}

func (league) nextClock(*head, *match) *protocol.TimeControl { return nil }

func addSonnebornBerger(standing *protocol.Standing, points, opponentsPoints float64) {
	standing.SonnebornBerger += points * opponentsPoints
}
