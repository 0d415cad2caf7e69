package tournament

import (
	"time"

	"tttd/internal/party/arena"
)

const (
	// A running tournament that nobody touches for this long is abandoned.
	abandonAfter = 30 * 24 * time.Hour
	// Whoever starts a server that has been off for longer has this long to take a tournament up again.
	timeToResume = time.Hour
	// countdownSlack is how far a match's countdown may be from its deadline.
	countdownSlack = time.Second

	// UnstartedLifetime is how long an untouched tournament stays open for entries. It may be set up long before it is played.
	UnstartedLifetime = abandonAfter
	// DeletedLifetime is how long deleting a tournament can be repeated.
	DeletedLifetime = 24 * time.Hour
)

// A wait is something that a tournament gives a limited time. When any of its fields changes, the time starts afresh.
type wait struct {
	kind waitKind
	// room, game and ply are set for a wait in a match.
	room      string
	game, ply int
	// round goes with forNextRound, version with forAnyChange, and arena with forArena.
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
)

// deadlines has the play time at which each wait ends. They are kept only in memory, so after a restart
// everybody has their whole time again.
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
