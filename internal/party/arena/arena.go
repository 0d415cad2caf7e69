// Package arena has the rules of an arena, in which whoever is present and free is paired for one game until the time is up.
//
// It owns what only an arena has: the [Clock], each entrant's [Form] with its points and streak, the pairing of a [Field],
// rests and teams. It is pure, and knows entrants only by their numbers. Package tournament keeps the entrants, runs each
// game in a room and exports the results, as it does for tournaments in rounds.
package arena

import "time"

const (
	// TimeToCome is short, as only those who are present are paired.
	TimeToCome = 10 * time.Second
	// RestAfterAbsence is how long somebody who has not come to a game is left out.
	RestAfterAbsence = 15 * time.Second
	// AbsencesToRest is how many games in a row somebody can miss before they rest until they say that they are back.
	AbsencesToRest = 3

	// PlanEvery keeps an arena's cost in line with its size, and not with the square of its size.
	PlanEvery = 100 * time.Millisecond
	// LookEvery is how often presence is read, as nothing announces a change of it.
	LookEvery = 500 * time.Millisecond

	// BotGames is how often a built-in bot meets another in a guest's arena. They would never tire of it.
	BotGames = 50
)

// A Wait names something that takes time in an arena. Only a [Timer] needs to tell one from another.
type Wait struct {
	kind    waitKind
	entrant int
	// nth counts the entrant's games, or the changes to the clock, so that each gets a wait of its own.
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
