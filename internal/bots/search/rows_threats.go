package search

// Threats and forks in k-in-a-row. A threat is a window that lacks only one mark. A fork is a move
// that makes two threats, which no single move can block.

import (
	"iter"
	"slices"
)

// threatDepth is how many threats in a row are followed in search of a fork.
const threatDepth = 8

// completingCells yields the free cells that would complete a line for a side, if that side first
// took cell. It may yield a cell more than once.
func (b *rowsBoard) completingCells(cell, side int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, index := range b.through[cell] {
			w := b.windows[index]
			for i := 0; int(w.marks[side]) == b.k-2 && w.marks[1-side] == 0 && i < b.k; i++ {
				if other := int(w.first) + i*int(w.step); other != cell && !b.taken[other] && !yield(other) {
					return
				}
			}
		}
	}
}

// fork returns a cell on which a side could make two threats that no single move blocks, or -1.
func (b *rowsBoard) fork(side int) int {
	for cell, p := range b.potential[side] {
		if p < 2*makesThreat || b.taken[cell] {
			continue
		}
		first := -1
		for other := range b.completingCells(cell, side) {
			if first >= 0 && other != first {
				return cell
			}
			first = other
		}
	}
	return -1
}

// answersTo fills the empty buffer answers with what a side can do about the opponent's fork at the
// cell fork: spoil the fork, or make a threat of its own.
func (b *rowsBoard) answersTo(fork, side int, answers []candidate) []candidate {
	add := func(cell int) {
		isNew := !slices.ContainsFunc(answers, func(c candidate) bool { return c.cell == cell })
		if isNew && len(answers) < cap(answers) {
			answers = append(answers, candidate{cell, b.appealOf(cell, side)})
		}
	}
	add(fork)
	for other := range b.completingCells(fork, 1-side) {
		add(other)
	}
	slices.SortFunc(answers, func(a, b candidate) int { return int(b.appeal - a.appeal) })
	for cell, p := range b.potential[side] {
		if p >= makesThreat && !b.taken[cell] {
			add(cell)
		}
	}
	return answers
}

// winsByThreats reports whether the side to move wins by a series of threats, each of which forces
// the opponent's answer.
func (s *rowsSearch) winsByThreats(side int) bool {
	for cell, p := range s.potential[side] {
		if p >= makesThreat && !s.taken[cell] && s.threatWins(cell, side, threatDepth) {
			return true
		}
	}
	return false
}

// threatWins reports whether the threat that a side makes at cell begins a winning series of at
// most depth threats.
func (s *rowsSearch) threatWins(cell, side, depth int) bool {
	// A lone threat leads somewhere only if the cell also builds another line.
	if p := s.potential[side][cell]; depth == 0 || p < 2*makesThreat && p.appeal() < threatAppeal+buildAppeal || !s.spend() {
		return false
	}
	s.place(cell, side)
	defer s.undo(cell, side)
	block, unstoppable := s.winningCell(side)
	if unstoppable {
		return true
	}
	s.place(block, 1-side)
	defer s.undo(block, 1-side)
	if s.threats[1-side] > 0 {
		return false
	}
	for next := range s.completingCells(cell, side) {
		if s.threatWins(next, side, depth-1) {
			return true
		}
	}
	return false
}
