package engine

// A Mark is what a side puts on the board. Package protocol spells marks as strings; [Mark.String]
// and [MarkOf] convert.
type Mark uint8

// None is the mark of an empty cell, and the winner of a draw.
const (
	None Mark = iota
	O
	X
)

const symbols = ".OX"

// Other returns the opponent's mark. None has no opponent and returns None.
func (m Mark) Other() Mark {
	if m == None {
		return None
	}
	return O + X - m
}

// String returns "O", "X" or ".", as in [Position.Board].
func (m Mark) String() string { return symbols[m : m+1] }

// MarkOf is the inverse of [Mark.String]. Anything but "O" and "X" gives None.
func MarkOf(symbol string) Mark {
	switch symbol {
	case "O":
		return O
	case "X":
		return X
	}
	return None
}
