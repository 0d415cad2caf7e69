package puzzle

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tttd/engine"
	"tttd/internal/bots/search"
	"tttd/protocol"
)

func puzzleOf(t *testing.T, day int) Puzzle {
	p, err := On(protocol.DateOf(firstMonday.AddDate(0, 0, day)))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// prove tries every legal move at a point of a puzzle, and goes on from each that is right.
func prove(t *testing.T, p Puzzle, position engine.Position, moves []int) {
	left := p.WinIn - len(moves)
	if quickest := search.QuickestWin(position, left); quickest != left {
		t.Fatalf("%s: after %v the quickest win takes %d moves, want %d", p.Date, moves, quickest, left)
	}
	winning := search.WinningMoves(position, left)
	for _, cell := range position.Legal() {
		tried := append(slices.Clip(moves), cell)
		got, err := p.Judge(tried)
		if isTaken := got.Verdict != protocol.PuzzleWrong; err != nil || isTaken != slices.Contains(winning, cell) {
			t.Fatalf("%s: %v is %s (%v), and the winning moves are %v", p.Date, tried, got.Verdict, err, winning)
		}
		next, _ := position.Play(position.Turn(), cell)
		if outcome, _ := next.Outcome(); (outcome.Winner == position.Turn()) != (got.Verdict == protocol.PuzzleSolved) {
			t.Fatalf("%s: %v is %s, and the winner is %v", p.Date, tried, got.Verdict, outcome.Winner)
		}
		if got.Verdict == protocol.PuzzleRight {
			next, _ = next.Play(next.Turn(), *got.Reply)
			prove(t, p, next, tried)
		}
	}
}

func TestEveryWinIsForcedNoneIsQuickerAndEveryWinningMoveIsAccepted(t *testing.T) {
	for weekday := range 7 {
		t.Run(fmt.Sprint(firstMonday.AddDate(0, 0, weekday).Weekday()), func(t *testing.T) {
			t.Parallel()
			for day := weekday; day < len(bookLines()); day += 7 {
				p := puzzleOf(t, day)
				prove(t, p, p.Start, nil)
			}
		})
	}
}

func TestTheBookHasAYearOfDifferentPuzzlesThatGetHarderThroughEachWeek(t *testing.T) {
	seen, variants := map[string]bool{}, map[engine.Variant]bool{}
	for day := -366; day < 366; day++ {
		p := puzzleOf(t, day)
		isMonday := firstMonday.AddDate(0, 0, day).Weekday() == time.Monday
		if before := puzzleOf(t, day-1).WinIn; isMonday && (p.WinIn != 2 || before != 4) || !isMonday && p.WinIn < before {
			t.Errorf("%s is a win in %d, after one in %d", p.Date, p.WinIn, before)
		}
		if day >= 0 {
			seen[p.Start.Names()], variants[p.Start.Rules().Variant] = true, true
		}
	}
	if len(seen) != 366 || len(variants) != 3 {
		t.Errorf("a year has %d puzzles, in %v", len(seen), variants)
	}
}

func TestMovesThatCannotBeJudgedAreRefused(t *testing.T) {
	p := puzzleOf(t, 0)
	first, _ := p.Hint(nil)
	last, _ := p.Hint([]int{first})
	if got, _ := p.Judge([]int{first, last}); got.Verdict != protocol.PuzzleSolved {
		t.Errorf("the hints are %s", got.Verdict)
	}
	for _, moves := range [][]int{nil, {-1}, {225}, {p.Start.Moves()[0]}, {0, last}, {first, first}, {first, last, 0}} {
		if _, err := p.Judge(moves); protocol.AsError(err).Reason != "bad_moves" {
			t.Errorf("%v: got %v, want bad_moves", moves, err)
		}
	}
}
