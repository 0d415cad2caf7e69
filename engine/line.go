package engine

// A grid is a rectangle of symbols in which lines are looked for.
type grid struct {
	cells string
	width int
}

var directions = [...]struct{ dx, dy int }{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}

// line returns a run of at least k equal symbols through cell, or nil.
func (g grid) line(cell, k int) []int {
	for _, d := range directions {
		before, after := g.run(cell, -d.dx, -d.dy), g.run(cell, d.dx, d.dy)
		if before+1+after < k {
			continue
		}
		line := make([]int, 0, before+1+after)
		for i := -before; i <= after; i++ {
			line = append(line, cell+i*(d.dy*g.width+d.dx))
		}
		return line
	}
	return nil
}

// run counts how many cells in a row, going from cell in one direction, have the same symbol as
// cell. It does not count cell itself.
func (g grid) run(cell, dx, dy int) int {
	height := len(g.cells) / g.width
	x, y := cell%g.width, cell/g.width
	for n := 0; ; n++ {
		x, y = x+dx, y+dy
		if x < 0 || x >= g.width || y < 0 || y >= height || g.cells[y*g.width+x] != g.cells[cell] {
			return n
		}
	}
}

// lastLine returns the line that the last move completed, or nil.
func (p Position) lastLine() []int {
	return grid{p.board, p.game.Width}.line(p.last(), p.game.K)
}
