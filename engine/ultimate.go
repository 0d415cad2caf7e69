package engine

import "strings"

// Ultimate is played on nine small boards, which form a big board. Three small boards in a row win.
// The spot played within a small board picks the small board in which the opponent must answer.
const Ultimate Variant = "ultimate"

// A smallBoard is the state of one of the nine boards of [Ultimate]: open, won by a side, or tied.
type smallBoard uint8

const (
	open = smallBoard(None)
	tied = smallBoard(X + 1)

	smallBoardSymbols = symbols + "-"
)

type ultimate struct{}

func (ultimate) name() Variant { return Ultimate }

func (ultimate) shape(Rules) (width, height, k int, err error) { return 9, 9, 3, nil }

func (ultimate) allows(p Position, cell int) bool {
	board, _ := splitCell(cell)
	if p.small[board] != open {
		return false
	}
	if p.Ply() == 0 {
		return true
	}
	_, sentTo := splitCell(p.last())
	return board == sentTo || p.small[sentTo] != open
}

func (ultimate) afterMove(p Position) Position {
	board, spot := splitCell(p.last())
	mover := p.At(p.last())
	top := joinCell(board, 0)
	cells := p.board[top:top+3] + p.board[top+9:top+12] + p.board[top+18:top+21]

	switch {
	case grid{cells, 3}.line(spot, 3) != nil:
		p.small[board] = smallBoard(mover)
		if line := (grid{p.SmallBoards(), 3}).line(board, 3); line != nil {
			return p.won(mover, []int{joinCell(line[0], 4), joinCell(line[1], 4), joinCell(line[2], 4)})
		}
	case !strings.Contains(cells, None.String()):
		p.small[board] = tied
	default:
		return p
	}
	if !strings.Contains(p.SmallBoards(), None.String()) {
		return p.drawn()
	}
	return p
}

// SmallBoards returns one character for each small board of [Ultimate], row by
// row: 'O' or 'X' if won, '-' if full and '.' if open. Other variants give "".
func (p Position) SmallBoards() string {
	if p.game.Variant != Ultimate {
		return ""
	}
	var states [9]byte
	for i, state := range p.small {
		states[i] = smallBoardSymbols[state]
	}
	return string(states[:])
}

// Sends returns one character for each cell of [Position.Legal] in [Ultimate]: the small board in
// which the opponent would have to answer ('0' to '8'), '*' for any open board, or '-' if the game
// would be over. Other variants give "".
func (p Position) Sends() string {
	if p.game.Variant != Ultimate {
		return ""
	}
	var sends []byte
	for _, cell := range p.Legal() {
		next, _ := p.Play(p.Turn(), cell)
		switch _, spot := splitCell(cell); {
		case next.outcome != nil:
			sends = append(sends, '-')
		case next.small[spot] != open:
			sends = append(sends, '*')
		default:
			sends = append(sends, '0'+byte(spot))
		}
	}
	return string(sends)
}

// splitCell returns the small board that a cell is in, and the cell's spot within that board. Both
// count from 0 to 8, row by row. joinCell is the inverse.
func splitCell(cell int) (board, spot int) {
	row, column := cell/9, cell%9
	return row/3*3 + column/3, row%3*3 + column%3
}

func joinCell(board, spot int) int {
	return (board/3*3+spot/3)*9 + board%3*3 + spot%3
}
