package tournament

import (
	"time"

	"tttd/protocol"
)

// A schedule decides who plays whom, when, and for how many points. There are two: [inRounds] and [inArena].
// Entrants, the running of a match and the exports are the same under both.
type schedule interface {
	terms(h *head) terms
	// takesEntry reports whether somebody may enter a running tournament, or come back after withdrawing.
	takesEntry(h *head, comingBack bool) bool
	// begin follows the draw.
	begin(r *record)
	// advance plans the next matches, or the end.
	advance(p *planner)
	// stopPairing makes the matches that are in play the last.
	stopPairing(h *head)
	// noteAbsence follows a match to which an entrant did not come.
	noteAbsence(e *entrant)
	// score fills in the points and tie-breaks of standings that are in the order of the entrants.
	score(r *record, rows []standing)
	// isLive picks the matches that are still of interest.
	isLive(r *record) func(*match) bool
	// openingsTurn says which openings of a list a match gets: the first, the second, and so on.
	openingsTurn(m *match, number int) int
	// mostBotMatches returns how often so many built-in bots could meet each other.
	mostBotMatches(h *head, bots int) int
}

// terms are what a schedule asks of the field and of each match.
type terms struct {
	fewestEntrants, mostEntrants int
	// matchGames is the length of a match, without any tie-break.
	matchGames int
	timeToCome time.Duration
	// planEvery is the least time between two of a director's plans.
	planEvery time.Duration
	// eliminates is set if each match must have a winner, and its loser is out.
	eliminates bool
	// needsBoth is set if a match to which either player has not come counts for nobody.
	voidsNoShows bool
}

func (h *head) isArena() bool { return h.Settings.Format == protocol.Arena }

// schedule returns nil for an unknown format.
func (h *head) schedule() schedule {
	if h.isArena() {
		return inArena{}
	}
	if format, known := roundFormats[h.Settings.Format]; known {
		return inRounds{format}
	}
	return nil
}

func (h *head) terms() terms { return h.schedule().terms(h) }

func (h *head) matchGames() int { return h.terms().matchGames }
