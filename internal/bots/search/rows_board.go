package search

import (
	"math/rand/v2"

	"tttd/engine"
)

// A rowsBoard is a position of k-in-a-row, made for searching. It is scored by windows: the runs of
// k cells that could become a line. [rowsBoard.place] and [rowsBoard.undo] keep the scores up to
// date move by move. Arrays of two are indexed by side, and the opener is side 0.
type rowsBoard struct {
	k       int
	taken   []bool
	empty   int
	windows []window
	through [][]int32 // the windows of each cell
	// byCount has what a window (a run of k cells) is worth to a side, indexed by that side's marks
	// in it, if the opponent has none there.
	byCount []windowWorth

	// potential has what each side would gain by playing each cell.
	potential [2][]potential
	// worth is each side's total score for its windows (runs of k cells), by which a position is
	// evaluated.
	worth [2]int32
	// threats counts each side's windows (runs of k cells) that lack only one mark to be a line.
	threats [2]int32

	// hash is the position's Zobrist hash: the exclusive or of the keys of its marks.
	hash uint64
	keys [2][]uint64
}

// A window is the k cells first, first+step and so on, with a count of each side's marks in them.
type window struct {
	first, step int16
	marks       [2]int8
}

// A windowWorth is what one window (a run of k cells) adds to a side's score and count of threats,
// and to the [potential] of each of the window's cells.
type windowWorth struct {
	worth, threats int32
	potential      potential
}

// A potential packs three sums about playing a cell into one number, so that one addition updates
// them all. The low 32 bits are the cell's appeal, by which moves are ordered. Above them are the
// number of threats that the move makes, and then the number of lines that it completes.
type potential int64

const (
	// One threat made, and one line completed, in the bits where a [potential] counts them.
	makesThreat potential = 1 << 32
	makesLine   potential = 1 << 48

	// What a run of k cells adds to a move's appeal (its rating for move ordering), if the move
	// leaves the run one mark short of a line, and if it leaves it two short.
	threatAppeal, buildAppeal = 150, 45
)

func (p potential) appeal() int32 { return int32(p) }

func worthOfWindow(marks, k int) windowWorth {
	switch missing := k - marks; {
	case missing == 1:
		return windowWorth{worth: 90, threats: 1, potential: makesLine + 4000}
	case missing == 2:
		return windowWorth{worth: 60, potential: makesThreat + threatAppeal}
	case marks == 0:
		return windowWorth{potential: 1}
	case missing == 3:
		return windowWorth{worth: 14, potential: buildAppeal}
	case missing == 4:
		return windowWorth{worth: 2, potential: 9}
	}
	return windowWorth{worth: int32(marks), potential: potential(1 + marks)}
}

// rowsBoardOf builds the board of a position.
func rowsBoardOf(p engine.Position) *rowsBoard {
	rules, cells := p.Rules(), len(p.Board())
	b := &rowsBoard{k: rules.K, taken: make([]bool, cells), empty: cells, through: make([][]int32, cells)}
	for marks := range b.k + 1 {
		b.byCount = append(b.byCount, worthOfWindow(marks, b.k))
	}
	keys := rand.NewPCG(1, 1)
	for side := range 2 {
		b.potential[side] = make([]potential, cells)
		for range cells {
			b.keys[side] = append(b.keys[side], keys.Uint64())
		}
	}
	for cell := range cells {
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			x, y := cell%rules.Width+d[0]*(b.k-1), cell/rules.Width+d[1]*(b.k-1)
			if x >= 0 && x < rules.Width && y < rules.Height {
				b.addWindow(cell, d[1]*rules.Width+d[0])
			}
		}
	}
	for ply, cell := range p.Moves() {
		b.place(cell, ply%2)
	}
	return b
}

func (b *rowsBoard) addWindow(first, step int) {
	w := window{first: int16(first), step: int16(step)}
	for i := range b.k {
		b.through[first+i*step] = append(b.through[first+i*step], int32(len(b.windows)))
	}
	b.windows = append(b.windows, w)
	b.revalue(&w, 0, windowWorth{}, b.byCount[0])
	b.revalue(&w, 1, windowWorth{}, b.byCount[0])
}

func (b *rowsBoard) place(cell, side int) {
	b.taken[cell], b.empty, b.hash = true, b.empty-1, b.hash^b.keys[side][cell]
	for _, index := range b.through[cell] {
		w := &b.windows[index]
		mine, theirs := w.marks[side], w.marks[1-side]
		w.marks[side]++
		if theirs == 0 {
			b.revalue(w, side, b.byCount[mine], b.byCount[mine+1])
		}
		if mine == 0 {
			b.revalue(w, 1-side, b.byCount[theirs], windowWorth{})
		}
	}
}

// undo takes back a mark that [rowsBoard.place] has made.
func (b *rowsBoard) undo(cell, side int) {
	b.taken[cell], b.empty, b.hash = false, b.empty+1, b.hash^b.keys[side][cell]
	for _, index := range b.through[cell] {
		w := &b.windows[index]
		w.marks[side]--
		mine, theirs := w.marks[side], w.marks[1-side]
		if theirs == 0 {
			b.revalue(w, side, b.byCount[mine+1], b.byCount[mine])
		}
		if mine == 0 {
			b.revalue(w, 1-side, windowWorth{}, b.byCount[theirs])
		}
	}
}

// revalue updates a side's score, its count of threats and the [potential] of w's cells, when the
// worth of that run of cells has changed.
func (b *rowsBoard) revalue(w *window, side int, from, to windowWorth) {
	b.worth[side] += to.worth - from.worth
	b.threats[side] += to.threats - from.threats
	potentials, change := b.potential[side], to.potential-from.potential
	for i, cell := 0, int(w.first); i < b.k; i, cell = i+1, cell+int(w.step) {
		potentials[cell] += change
	}
}

// winningCell returns a cell that completes a line for a side, which must have a threat. The win is
// unstoppable if another cell completes a line too.
func (b *rowsBoard) winningCell(side int) (cell int, unstoppable bool) {
	for cell, p := range b.potential[side] {
		if p >= makesLine && !b.taken[cell] {
			return cell, int32(p/makesLine) < b.threats[side]
		}
	}
	panic("search: a threat has no winning cell")
}

type candidate struct {
	cell   int
	appeal int32
}

// appealOf rates a cell as a side's move: what it adds to that side's possible lines and, counting
// a little less, what it takes from the opponent's.
func (b *rowsBoard) appealOf(cell, side int) int32 {
	return 5*b.potential[side][cell].appeal() + 4*b.potential[1-side][cell].appeal()
}

// candidates fills the empty buffer best, up to its capacity, with the free cells that have the
// highest [rowsBoard.appealOf], highest first.
func (b *rowsBoard) candidates(side int, best []candidate) []candidate {
	mine, theirs, floor := b.potential[side], b.potential[1-side], int32(-1)
	for cell, taken := range b.taken {
		appeal := 5*mine[cell].appeal() + 4*theirs[cell].appeal()
		if appeal <= floor || taken {
			continue
		}
		best = best[:min(len(best)+1, cap(best))]
		i := len(best) - 1
		for ; i > 0 && best[i-1].appeal < appeal; i-- {
			best[i] = best[i-1]
		}
		best[i] = candidate{cell, appeal}
		if len(best) == cap(best) {
			floor = best[len(best)-1].appeal
		}
	}
	return best
}
