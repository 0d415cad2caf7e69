package engine

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var cellName = regexp.MustCompile(`([a-z])(\d{1,2})`)

// CellName returns a cell's name: its column's letter from the left, and its row's number from the
// top. Cell 0 is "a1".
func (p Position) CellName(cell int) string {
	return fmt.Sprintf("%c%d", 'a'+cell%p.game.Width, cell/p.game.Width+1)
}

// Names returns the names of the cells played so far, with spaces between them, such as "b2 a1".
// [Position.Cells] reads them back.
func (p Position) Names() string {
	names := make([]string, len(p.moves))
	for ply, cell := range p.moves {
		names[ply] = p.CellName(cell)
	}
	return strings.Join(names, " ")
}

// Cells turns the names of cells into their numbers. The names may be in any letter case, with
// spaces, commas or nothing between them. It fails on other text, and on a cell off the board.
func (p Position) Cells(names string) ([]int, error) {
	names = strings.ToLower(names)
	if rest := strings.Fields(strings.ReplaceAll(cellName.ReplaceAllString(names, " "), ",", " ")); len(rest) > 0 {
		return nil, fmt.Errorf("%.20q is not a cell's name, such as a1", rest[0])
	}
	cells := []int{}
	for _, name := range cellName.FindAllStringSubmatch(names, -1) {
		column := int(name[1][0] - 'a')
		row, _ := strconv.Atoi(name[2]) // it is all digits
		if column >= p.game.Width || row < 1 || row > p.game.Height {
			return nil, fmt.Errorf("%s is off the board, whose last cell is %s", name[0], p.CellName(len(p.board)-1))
		}
		cells = append(cells, (row-1)*p.game.Width+column)
	}
	return cells, nil
}
