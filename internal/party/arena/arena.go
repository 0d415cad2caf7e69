// Package arena has the rules of an arena: a tournament without rounds, in which whoever is present
// and free is paired for one game at a time, until the time is up.
//
// The package owns what only an arena has: the [Clock], each entrant's [Form] with its points and
// streak, the pairing of a [Field], rests and teams. It is pure, and knows entrants only by their
// numbers. Package tournament keeps the entrants, runs each game in a room and exports the results,
// as it does for tournaments in rounds.
package arena

import "time"

const (
	// TimeToCome is the longest that a game waits for its players. It is short, as only entrants
	// who are present are paired.
	TimeToCome = 10 * time.Second
	// RestAfterAbsence is how long an entrant who has missed a game is left out of the pairings.
	RestAfterAbsence = 15 * time.Second
	// AbsencesToRest is how many missed games in a row make an entrant rest, until they say that
	// they are back.
	AbsencesToRest = 3

	// PlanEvery is the least time between two passes over an arena to pair its entrants and run its
	// games. It keeps an arena's cost in line with its size, and not with the square of its size.
	PlanEvery = 100 * time.Millisecond
	// LookEvery is how often an arena checks who is present, as no event announces that.
	LookEvery = 500 * time.Millisecond

	// BotGames is the most games that a built-in bot plays against other bots in a guest's arena.
	// Without a limit, the bots would play each other for as long as the arena lasts.
	BotGames = 50
)

// A Wait names something that takes time in an arena: the arena itself, an entrant's rest, or their
// search for an opponent. A [Timer] uses it only as a key.
type Wait struct {
	kind    waitKind
	entrant int
	// nth counts the entrant's games, or the changes to the clock, so that each game or change
	// starts a new wait.
	nth int
}

type waitKind int

const (
	forEnd waitKind = iota
	forRest
	forOpponent
)

// A Timer returns how much of a wait is left, which is negative once the wait is over.
// A wait starts, with the given length, when the timer is first asked about it.
type Timer func(w Wait, length time.Duration) (left time.Duration)
