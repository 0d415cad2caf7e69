package search

import (
	"runtime"
	"sync"
	"testing"

	"tttd/engine"
)

func TestEveryBoardHasOpeningsThatLeaveAGame(t *testing.T) {
	for _, rules := range []engine.Rules{
		{}, {Variant: engine.Misere}, {Variant: engine.Vanishing}, ultimate, gomoku,
		{Variant: engine.Custom, Width: 20, Height: 20, K: 5}, {Variant: engine.Custom, Width: 20, Height: 15, K: 5},
		{Variant: engine.Custom, Width: 3, Height: 4, K: 3}, {Variant: engine.Custom, Width: 3, Height: 20, K: 20}, {Variant: engine.Custom, Width: 7, Height: 7, K: 4},
	} {
		book := Openings(rules)
		if len(book) < 8 {
			t.Errorf("%+v has %d openings, want at least 8", rules, len(book))
		}
		for _, moves := range book {
			p := position(rules, moves...)
			if len(moves) == 0 || p.Turn() != engine.O || canWin(p) {
				t.Fatalf("%+v: %s leaves no fair game", rules, p.Names())
			}
			if IsSolved(rules) && solutionOf(rules).values[solutionOf(rules).key(p)] != 0 {
				t.Errorf("%s: %s is not a draw", rules.Variant, p.Names())
			}
		}
	}
}

func TestRoomsThatStartTogetherShareOneSearchForOpenings(t *testing.T) {
	allocationsOf := func(rooms int, rules engine.Rules) uint64 {
		var before, after runtime.MemStats
		books.Clear()
		runtime.ReadMemStats(&before)
		var starting sync.WaitGroup
		for range rooms {
			starting.Go(func() { Openings(rules) })
		}
		starting.Wait()
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	rules := engine.Rules{Variant: engine.Custom, Width: 20, Height: 19, K: 6}
	if one, many := allocationsOf(1, rules), allocationsOf(16, rules); many > 2*one {
		t.Errorf("16 rooms made %d allocations, and one room %d", many, one)
	}
}
