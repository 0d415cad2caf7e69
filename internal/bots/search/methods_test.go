package search

import (
	"testing"

	"tttd/engine"
)

func TestEveryVariantHasAMethod(t *testing.T) {
	for _, variant := range engine.Variants() {
		solved, searched := methods[variant].solution != nil, methods[variant].search != nil
		if solved == searched {
			t.Errorf("%s: got a solution %v and a search %v in methods, want one of them", variant, solved, searched)
		}
	}
}

func TestOnlyTheSmallestCustomBoardIsSolved(t *testing.T) {
	for width, want := range map[int]bool{3: true, 4: false} {
		rules := engine.Rules{Variant: engine.Custom, Width: width, Height: 3, K: 3}
		if got := solutionOf(rules) != nil; got != want {
			t.Errorf("%d×3: got solved %v, want %v", width, got, want)
		}
	}
}
