package engine

// Classic is three in a row on 3×3.
const Classic Variant = "classic"

// classic implements [Classic]. Most other variants embed it, and override what differs.
type classic struct{}

func (classic) name() Variant { return Classic }

func (classic) shape(Rules) (width, height, k int, err error) { return 3, 3, 3, nil }

func (classic) allows(Position, int) bool { return true }

func (classic) afterMove(p Position) Position {
	if line := p.lastLine(); line != nil {
		return p.won(p.At(p.last()), line)
	}
	if p.Ply() == len(p.board) {
		return p.drawn()
	}
	return p
}
