package engine

// misere is classic, but whoever makes a line loses.
type misere struct{ classic }

func (m misere) settle(p Position) Position {
	if p = m.classic.settle(p); p.outcome != nil {
		return p.won(p.outcome.Winner.Other(), p.outcome.Line)
	}
	return p
}
