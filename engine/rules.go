package engine

import (
	"cmp"
	"fmt"
)

// A Variant names a set of rules.
type Variant string

// The variants.
const (
	Classic   Variant = "classic"   // three in a row wins
	Misere    Variant = "misere"    // three in a row loses
	Vanishing Variant = "vanishing" // each side keeps only its last three marks
	Ultimate  Variant = "ultimate"  // nine small boards; the cell played picks the next board
	Gomoku    Variant = "gomoku"    // five or more in a row on 15×15
	Custom    Variant = "custom"    // K or more in a row on Width×Height
)

// Rules choose a game. The zero value is classic, with O to open.
type Rules struct {
	Variant Variant
	// Width, Height and K, the length of a line, are read only for [Custom].
	Width, Height, K int
	// First is the mark that opens.
	First Mark
}

// A variant is what differs between games. Turns and occupancy are the same in
// all of them, and are checked before a variant is asked.
type variant interface {
	// shape returns the board's size and the length of a line.
	shape(Rules) (width, height, k int, err error)
	// allows reports whether the side to move may take this empty cell.
	allows(p Position, cell int) bool
	// settle takes a position whose last mark was just placed, and applies what follows from it.
	settle(p Position) Position
}

var variants = map[Variant]variant{
	Classic:   classic{},
	Misere:    misere{},
	Vanishing: vanishing{},
	Ultimate:  ultimate{},
	Gomoku:    gomoku{},
	Custom:    custom{},
}

// game is the part of a position that no move changes.
type game struct {
	Rules
	variant variant
}

func newGame(r Rules) (*game, error) {
	r.Variant = cmp.Or(r.Variant, Classic)
	r.First = cmp.Or(r.First, O)
	v, ok := variants[r.Variant]
	if !ok {
		return nil, fmt.Errorf("%w: unknown variant %q", ErrBadRules, r.Variant)
	}
	if r.First > X {
		return nil, fmt.Errorf("%w: the first mark must be O or X", ErrBadRules)
	}
	var err error
	if r.Width, r.Height, r.K, err = v.shape(r); err != nil {
		return nil, err
	}
	return &game{Rules: r, variant: v}, nil
}
