package engine

import (
	"cmp"
	"fmt"
)

// Rules choose a game. The zero value is classic, with O to open.
type Rules struct {
	Variant Variant
	// Width and Height are the board's size, and K is the number of marks in a row that make a
	// line. They are read only for a variant that has [Variant.SideLimits].
	Width, Height, K int
	// First is the mark that opens.
	First Mark
}

// game holds a position's rules and the variant that implements them. No move changes it.
type game struct {
	Rules
	variant variant
}

func newGame(r Rules) (*game, error) {
	r.Variant = cmp.Or(r.Variant, Classic)
	r.First = cmp.Or(r.First, O)
	v := variantNamed(r.Variant)
	if v == nil {
		return nil, fmt.Errorf("%w: unknown variant %q", ErrBadRules, r.Variant)
	}
	if r.First > X {
		return nil, fmt.Errorf("%w: the first mark must be O or X", ErrBadRules)
	}
	width, height, k, err := v.shape(r)
	if err != nil {
		return nil, err
	}
	r.Width, r.Height, r.K = width, height, k
	return &game{Rules: r, variant: v}, nil
}
