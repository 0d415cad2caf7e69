package tournament

import (
	"time"

	"tttd/internal/party/arena"
)

const (
	// abandonAfter is how long a running tournament may go unchanged before it is abandoned.
	abandonAfter = 30 * 24 * time.Hour
	// timeToResume is the least time before a tournament is abandoned. Whoever starts a server that
	// has been off for longer than abandonAfter has this long to take the tournament up again.
	timeToResume = time.Hour
	// countdownSlack is how far the countdown that a match shows may drift from the real deadline
	// before the countdown is stored again.
	countdownSlack = time.Second

	// UnstartedLifetime is how long an untouched tournament stays open for entries. A tournament
	// may be set up long before it is played.
	UnstartedLifetime = abandonAfter
	// DeletedLifetime is how long the remains of a deleted tournament are kept, so that the request
	// to delete it can be repeated.
	DeletedLifetime = 24 * time.Hour
)

// A wait names something for which a tournament waits a limited time, such as the players of a
// match. It is the key of a deadline, so when any of its fields changes, the time starts afresh.
type wait struct {
	kind waitKind
	// room, game and ply are set for a wait in a match.
	room      string
	game, ply int
	// round is set if kind is forNextRound, or is the variant's index for forRule. version (the
	// record's) is set if it is forAnyChange, and arena if it is forArena.
	round   int
	version int64
	arena   arena.Wait
}

type waitKind int

const (
	forPlayers waitKind = iota
	forBot
	forNextGame
	forNextRound
	forAnyChange
	forPresence
	forArena
	forRule
	forLeadIn
)

// deadlines has the time at which each wait ends, in play time, which stands still in an outage.
// Deadlines are kept only in memory, so after a restart everybody has their whole time again.
type deadlines map[wait]time.Time

// next returns the earliest deadline after a moment, or zero.
func (all deadlines) next(after time.Time) (next time.Time) {
	for _, deadline := range all {
		if deadline.After(after) && (next.IsZero() || deadline.Before(next)) {
			next = deadline
		}
	}
	return next
}
