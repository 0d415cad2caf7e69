package engine

// A Variant names a set of rules.
type Variant string

// variants is the only list of the variants. The protocol, the flags and the page derive their
// lists from it.
var variants = []variant{classic{}, misere{}, vanishing{}, ultimate{}, gomoku{}, custom{}}

// A variant is the part of the rules that differs between games. Whose turn it is, and whether a
// cell is free, are checked before a variant is asked.
type variant interface {
	name() Variant
	// shape returns the board's size and the length of a line.
	shape(Rules) (width, height, k int, err error)
	// allows reports whether the side to move may take this empty cell.
	allows(p Position, cell int) bool
	// afterMove takes a position whose last mark was just placed, and applies the consequences,
	// such as a win or a draw.
	afterMove(p Position) Position
}

// A resizable variant takes its shape from the [Rules].
type resizable interface {
	sideLimits() (least, most int)
}

// Variants returns every variant, in the order in which to offer them. The
// first is the default. Later versions may add more.
func Variants() []Variant {
	names := make([]Variant, len(variants))
	for i, v := range variants {
		names[i] = v.name()
	}
	return names
}

// SideLimits returns the range of Width and Height, for a variant whose board is chosen in the
// [Rules]. K may be from least to the longer side. For a variant with a fixed board, or an unknown
// variant, ok is false.
func (v Variant) SideLimits() (least, most int, ok bool) {
	board, ok := variantNamed(v).(resizable)
	if !ok {
		return 0, 0, false
	}
	least, most = board.sideLimits()
	return least, most, true
}

// variantNamed returns the variant with a name, or nil if there is none.
func variantNamed(name Variant) variant {
	for _, v := range variants {
		if v.name() == name {
			return v
		}
	}
	return nil
}
