package protocol

import "encoding/json"

// A Mark is a side, O or X. The empty Mark means nobody, and is null on the wire.
type Mark string

// The marks of the two sides.
const (
	O Mark = "O"
	X Mark = "X"
)

// Marks has both marks, to range over.
var Marks = [...]Mark{O, X}

// Other returns the opponent's mark. For the empty Mark it returns the empty Mark.
func (m Mark) Other() Mark {
	switch m {
	case O:
		return X
	case X:
		return O
	}
	return ""
}

var nullText, oText, xText = []byte(`null`), []byte(`"O"`), []byte(`"X"`)

// MarshalJSON writes the empty Mark as null. The returned bytes are shared, and must not be
// changed.
func (m Mark) MarshalJSON() ([]byte, error) {
	switch m {
	case "":
		return nullText, nil
	case O:
		return oText, nil
	case X:
		return xText, nil
	}
	return json.Marshal(string(m))
}

// Sides holds one value for each mark.
type Sides[T any] struct {
	O T `json:"O"`
	X T `json:"X"`
}

// Of returns the value for a mark, which must be O or X.
func (s Sides[T]) Of(m Mark) T {
	if m == X {
		return s.X
	}
	return s.O
}

// With returns a copy in which a mark, which must be O or X, has the given value.
func (s Sides[T]) With(m Mark, value T) Sides[T] {
	if m == X {
		s.X = value
	} else {
		s.O = value
	}
	return s
}
