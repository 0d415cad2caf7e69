package engine

// gomoku is freestyle: five or more in a row on 15×15, with no opening rule.
type gomoku struct{ classic }

func (gomoku) shape(Rules) (width, height, k int, err error) { return 15, 15, 5, nil }
