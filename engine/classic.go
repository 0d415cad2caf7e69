package engine

// classic is the 3×3 game. Other variants embed it and replace what differs.
type classic struct{}

func (classic) shape(Rules) (width, height, k int, err error) { return 3, 3, 3, nil }

func (classic) allows(Position, int) bool { return true }

func (classic) settle(p Position) Position {
	if line := p.lastLine(); line != nil {
		return p.won(p.At(p.last()), line)
	}
	if p.Ply() == len(p.board) {
		return p.drawn()
	}
	return p
}
