package engine_test

import (
	"errors"
	"slices"
	"testing"

	"tttd/engine"
)

// A variant that embeds another, and forgets its own name, would be listed as that one.
func TestEachVariantHasItsOwnName(t *testing.T) {
	names := engine.Variants()
	for i, name := range names {
		if slices.Index(names, name) != i {
			t.Errorf("got %s twice in %v, want it once", name, names)
		}
	}
}

func TestTheFirstVariantIsTheDefault(t *testing.T) {
	if got, want := engine.Variants()[0], position(t, engine.Rules{}).Rules().Variant; got != want {
		t.Errorf("got %s first, want %s", got, want)
	}
}

func TestSideLimitsAreWhatNewTakes(t *testing.T) {
	for _, variant := range engine.Variants() {
		least, most, resizable := variant.SideLimits()
		if !resizable {
			if _, err := engine.New(engine.Rules{Variant: variant}); err != nil {
				t.Errorf("%s with no size: got %v, want a game", variant, err)
			}
			continue
		}
		for side, want := range map[int]error{least - 1: engine.ErrBadRules, least: nil, most: nil, most + 1: engine.ErrBadRules} {
			rules := engine.Rules{Variant: variant, Width: side, Height: side, K: side}
			if _, err := engine.New(rules); !errors.Is(err, want) {
				t.Errorf("%+v: got %v, want %v", rules, err, want)
			}
		}
	}
	if least, most, ok := engine.Variant("chess").SideLimits(); ok {
		t.Errorf("an unknown variant: got sides from %d to %d, want none", least, most)
	}
}
