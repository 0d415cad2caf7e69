package engine

// Vanishing is [Classic], but a side's oldest mark goes when it places a fourth.
const Vanishing Variant = "vanishing"

// VanishingPlies is the number of moves after which a game of [Vanishing] is drawn.
const VanishingPlies = 60

// vanishingMarks is the most marks that are on the board at once, three for each side.
const vanishingMarks = 6

type vanishing struct{ classic }

func (vanishing) name() Variant { return Vanishing }

func (vanishing) afterMove(p Position) Position {
	if oldest := p.Ply() - 1 - vanishingMarks; oldest >= 0 {
		p = p.with(p.moves[oldest], None)
	}
	if line := p.lastLine(); line != nil {
		return p.won(p.At(p.last()), line)
	}
	if p.Ply() == VanishingPlies {
		return p.drawn()
	}
	return p
}

// Fading returns the cell that the next move will empty, if there is one.
// Only [Vanishing] has such cells.
func (p Position) Fading() (cell int, ok bool) {
	if p.game.Variant != Vanishing || p.outcome != nil || p.Ply() < vanishingMarks {
		return 0, false
	}
	return p.moves[p.Ply()-vanishingMarks], true
}
