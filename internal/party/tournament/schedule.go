package tournament

import (
	"time"

	"tttd/protocol"
)

// A schedule decides who plays whom, when, and for how many points. There are two schedules:
// [inRounds] and [inArena]. Entrants, the running of a match and the exports are the same under
// both.
type schedule interface {
	terms(h *head) terms
	// takesEntry reports whether somebody may enter a running tournament, or come back after
	// withdrawing.
	takesEntry(h *head, comingBack bool) bool
	// begin sets up play, just after the draw.
	begin(r *record)
	// advance adds the tournament's next matches to the plan, or ends the tournament, when either
	// is due.
	advance(p *planner)
	// stopPairing makes the matches that are in play the last.
	stopPairing(h *head)
	// noteAbsence is called when an entrant has not come to a match. It rests or withdraws an
	// entrant who has missed too many matches.
	noteAbsence(e *entrant)
	// score fills in the points and tie-breaks of rows, which are by entrant number.
	score(r *record, rows []standing)
	// isLive returns a filter for the matches that [Records.Live] shows.
	isLive(r *record) func(*match) bool
	// openingsTurn returns which batch of openings, from 0, a match takes from the tournament's
	// list. A batch is enough for one match, and number is the match's number.
	openingsTurn(m *match, number int) int
	// mostBotMatches returns the most matches that so many built-in bots could play with each
	// other.
	mostBotMatches(h *head, bots int) int
}

// terms are a schedule's limits on the number of entrants, and its rules for each match.
type terms struct {
	fewestEntrants, mostEntrants int
	// matchGames is the number of games in a match, without any tie-break.
	matchGames int
	// timeToCome is how long a match waits for its players to come to its room.
	timeToCome time.Duration
	// planEvery is the least time between two calls of [makePlan] for the tournament.
	planEvery time.Duration
	// eliminates is set if each match must have a winner, and its loser is out.
	eliminates bool
	// voidsNoShows is set if a match to which either player has not come counts for nobody.
	voidsNoShows bool
}

func (h *head) isArena() bool { return h.Settings.Format == protocol.Arena }

// schedule returns the schedule of the tournament's format, or nil for an unknown format.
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
