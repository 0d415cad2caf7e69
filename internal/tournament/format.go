package tournament

import (
	"time"

	"tttd/internal/tournament/pairing"
	"tttd/protocol"
)

// A format is what differs between kinds of tournament. Each is one file.
type format interface {
	schedule
	// rounds returns how many the present field needs.
	rounds(h *head) int
	// nextPairs returns nil if no further round can be paired.
	nextPairs(r *record) []pairing.Pair
	// takesEntry reports whether somebody may enter a running tournament, or come back after withdrawing.
	takesEntry(h *head, comingBack bool) bool
	// eliminates is true if each match must have a winner, and its loser is out.
	eliminates() bool
	// decideByGames returns no decision while the match needs another game.
	decideByGames(h *head, m *match) (winner side, how protocol.Decision)
	// nextGame returns the fields in which a match's next game differs from the room's last.
	nextGame(h *head, m *match) protocol.GameChange
	// score fills in the points and tie-breaks of standings that are in the order of the entrants.
	score(r *record, rows []standing)
}

// A schedule is what differs between playing in rounds and an arena. Nothing else asks which of the two it has.
type schedule interface {
	limits(h *head) limits
	// begin follows the draw.
	begin(r *record)
	// advance plans the next matches, or the end.
	advance(p *planner)
	// openingsTurn says which openings of a list a match gets: the first, the second, and so on.
	openingsTurn(m *match, number int) int
	// isLive picks the matches that are still of interest.
	isLive(r *record) func(*match) bool
	// noteNoShow follows a match to which an entrant did not come.
	noteNoShow(e *entrant)
	// noteIdle follows a game that an entrant has lost without making a move.
	noteIdle(e *entrant)
	// stopPairing makes the matches that are in play the last.
	stopPairing(h *head)
	// mostBotMatches returns how often so many built-in bots could meet each other.
	mostBotMatches(h *head, bots int) int
}

type limits struct {
	fewestEntrants, mostEntrants, matchGames int
	timeToCome                               time.Duration
	// planEvery gathers a director's hints.
	planEvery time.Duration
	// forgiving is set where another opponent is soon found. A game that never began then counts for nobody, and is not played later.
	forgiving bool
	// endless is set where matches have no bound in number, and never change once they are over.
	endless bool
}

func (h *head) limits() limits { return h.format().limits(h) }

func (h *head) matchGames() int { return h.limits().matchGames }

var formats = map[protocol.Format]format{
	protocol.Knockout:   knockout{},
	protocol.RoundRobin: roundRobin{},
	protocol.Swiss:      swiss{},
	protocol.Arena:      arena{},
}

func (h *head) format() format { return formats[h.Settings.Format] }
