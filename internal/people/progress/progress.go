// Package progress keeps what a player has achieved alone: the bots that they have beaten, the
// games that they have learnt, and their puzzles. Only the player sees it, so their page's word is
// taken for the first two.
package progress

import (
	"context"
	"regexp"
	"slices"
	"time"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

const (
	// MaxAchievements is far more than the fixed games have. Each size of custom board has its own.
	MaxAchievements = 500
	// daysKept is the age of the oldest puzzle for which an attempt is stored.
	daysKept = 366
)

// An achievement is "learnt.VARIANT", or "beaten.VARIANT.LEVEL" with a custom board's width, height
// and k before the level.
var achievementName = regexp.MustCompile(`^(learnt\.[a-z]{1,20}|beaten\.[a-z]{1,20}((\.\d\d?){3})?\.[1-8])$`)

// Store is what progress needs of the database. Package store documents the methods.
type Store interface {
	Achievements(ctx context.Context, player string) ([]string, error)
	AddAchievement(ctx context.Context, player, name string) error
	PuzzleDays(ctx context.Context, player string) ([]store.PuzzleDay, error)
	AddToPuzzleDay(ctx context.Context, player string, d store.PuzzleDay) error
}

// A Keeper reads and stores progress. It may be used from many goroutines, and on many servers, at
// once.
type Keeper struct{ Store Store }

// Frame is the Type of every [Progress].
const Frame protocol.FrameType = "progress"

// Progress is one player's progress, as their pages show it.
type Progress struct {
	Type         protocol.FrameType `json:"type"`
	Achievements []string           `json:"achievements"`
	// Puzzles has those of the last year that the player has tried, the latest first.
	Puzzles []TriedPuzzle `json:"puzzles"`
	// Streak counts the days in a row, up to StreakUntil, whose puzzles were solved on the day.
	Streak      int           `json:"streak"`
	StreakUntil protocol.Date `json:"streak_until,omitempty"`
}

// A TriedPuzzle is how a player has got on with one day's puzzle.
type TriedPuzzle struct {
	Date     protocol.Date `json:"date"`
	IsSolved bool          `json:"is_solved,omitempty"`
	Misses   int           `json:"misses,omitempty"`
	Hints    int           `json:"hints,omitempty"`
}

// Of returns a player's progress.
func (k Keeper) Of(ctx context.Context, player string) (Progress, error) {
	names, err := k.Store.Achievements(ctx, player)
	if err != nil {
		return Progress{}, err
	}
	days, err := k.Store.PuzzleDays(ctx, player)
	progress := Progress{Type: Frame, Achievements: append([]string{}, names...), Puzzles: []TriedPuzzle{}}
	for _, day := range days {
		if isKept(day.Day) {
			progress.Puzzles = append(progress.Puzzles, TriedPuzzle{day.Day, day.IsSolved, day.Misses, day.Hints})
		}
		if day.IsOnTime && progress.Streak == 0 {
			progress.StreakUntil = day.Day
		}
		if day.IsOnTime && progress.StreakUntil.DaysSince(day.Day) == progress.Streak {
			progress.Streak++
		}
	}
	return progress, err
}

// Achieve adds to a player's achievements, as far as [MaxAchievements] allows. It fails with
// bad_request for a name that is not an achievement's.
func (k Keeper) Achieve(ctx context.Context, player string, names []string) error {
	if slices.ContainsFunc(names, func(name string) bool { return !achievementName.MatchString(name) }) {
		return protocol.Errorf(protocol.CodeBadRequest, `an achievement is like "learnt.gomoku" or "beaten.gomoku.3"`)
	}
	had, err := k.Store.Achievements(ctx, player)
	for _, name := range names {
		if err == nil && len(had) < MaxAchievements && !slices.Contains(had, name) {
			had, err = append(had, name), k.Store.AddAchievement(ctx, player, name)
		}
	}
	return err
}

// NoteAttempt stores the outcome of a move in a day's puzzle. today is the player's own date, or
// "".
func (k Keeper) NoteAttempt(ctx context.Context, player string, puzzle, today protocol.Date, outcome protocol.PuzzleOutcome) error {
	switch outcome {
	case protocol.PuzzleWrong:
		return k.add(ctx, player, store.PuzzleDay{Day: puzzle, Misses: 1})
	case protocol.PuzzleSolved:
		earliest, latest := datesOnEarth()
		isOnTime := (today == "" || today == puzzle) && earliest <= puzzle && puzzle <= latest
		return k.add(ctx, player, store.PuzzleDay{Day: puzzle, IsSolved: true, IsOnTime: isOnTime})
	}
	return nil
}

// NoteHint stores that a player has been shown a move of a day's puzzle.
func (k Keeper) NoteHint(ctx context.Context, player string, puzzle protocol.Date) error {
	return k.add(ctx, player, store.PuzzleDay{Day: puzzle, Hints: 1})
}

func (k Keeper) add(ctx context.Context, player string, day store.PuzzleDay) error {
	if !isKept(day.Day) {
		return nil
	}
	return k.Store.AddToPuzzleDay(ctx, player, day)
}

// isKept reports whether attempts at a day's puzzle are stored. Leaving out the future and the far
// past bounds the rows of one player.
func isKept(day protocol.Date) bool {
	_, latest := datesOnEarth()
	return day <= latest && latest.DaysSince(day) <= daysKept
}

// datesOnEarth returns today's date in the westernmost time zone, and in the easternmost.
func datesOnEarth() (earliest, latest protocol.Date) {
	now := time.Now().UTC()
	return protocol.DateOf(now.Add(-12 * time.Hour)), protocol.DateOf(now.Add(14 * time.Hour))
}
