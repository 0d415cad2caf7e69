package engine

// Gomoku is freestyle: five or more in a row on 15×15, with no opening rule.
const Gomoku Variant = "gomoku"

type gomoku struct{ classic }

func (gomoku) name() Variant { return Gomoku }

func (gomoku) shape(Rules) (width, height, k int, err error) { return 15, 15, 5, nil }
