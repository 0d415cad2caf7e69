package engine

// Misere is [Classic], but whoever makes a line loses.
const Misere Variant = "misere"

type misere struct{ classic }

func (misere) name() Variant { return Misere }

func (m misere) afterMove(p Position) Position {
	p = m.classic.afterMove(p)
	if p.outcome != nil {
		return p.won(p.outcome.Winner.Other(), p.outcome.Line)
	}
	return p
}
