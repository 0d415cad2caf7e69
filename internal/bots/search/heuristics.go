package search

// The weak levels play as beginners do, with no search. They follow their own plans, and now and
// then overlook the opponent's.

import (
	"math/bits"
	"math/rand/v2"

	"tttd/engine"
)

// heuristicInRows takes a win, or else picks at random among the most appealing cells. The higher
// missRate is, the likelier it is to ignore the opponent's lines in some directions for this move.
func heuristicInRows(p engine.Position, missRate float64, random *rand.Rand) int {
	b, side, width := rowsBoardOf(p), p.Ply()%2, int16(p.Rules().Width)
	if b.threats[side] > 0 {
		cell, _ := b.winningCell(side)
		return cell
	}
	// People miss a diagonal more often than a row or a column.
	blind := map[int16]bool{
		1: random.Float64() < missRate*0.7, width: random.Float64() < missRate*0.7,
		width - 1: random.Float64() < missRate*1.3, width + 1: random.Float64() < missRate*1.3,
	}
	for i, w := range b.windows {
		if blind[w.step] && w.marks[side] == 0 {
			b.revalue(&b.windows[i], 1-side, b.byCount[w.marks[1-side]], b.byCount[0])
		}
	}
	var nearlyBest []int
	moves := b.candidates(side, make([]candidate, 0, rootBreadth))
	for _, move := range moves {
		if move.appeal*10 >= moves[0].appeal*9 {
			nearlyBest = append(nearlyBest, move.cell)
		}
	}
	return pick(nearlyBest, random)
}

// nearCentre returns a random cell near the middle of the board, for a game's first move.
func nearCentre(rules engine.Rules, random *rand.Rand) int {
	jitter := func(size int) int { return size/2 + (random.IntN(3)-1)*(size/7) }
	return jitter(rules.Height)*rules.Width + jitter(rules.Width)
}

// heuristicInUltimate takes a win, or else the move that looks best one ply ahead. With probability
// missRate it forgets to block. With the same probability, it ignores which small board its move
// sends the opponent to.
func heuristicInUltimate(p engine.Position, missRate float64, random *rand.Rand) (cell int) {
	before, best := ultimateBoardOf(p), -1e9
	mindsBlocks, mindsSending := random.Float64() >= missRate, random.Float64() >= missRate
	for move := range before.moves {
		next := before
		next.play(move)
		if next.lastMoverWon() {
			return move.cell()
		}
		appeal := gainOf(&before, &next, move) + 4*random.Float64()
		if mindsBlocks && before.winningSpots(before.side^1, move.board())&move.spot() != 0 {
			appeal += 8
		}
		if mindsSending {
			appeal -= opponentsGainOf(&next)
		}
		if appeal > best {
			cell, best = move.cell(), appeal
		}
	}
	return cell
}

// gainOf rates what a move does for the mover: winning a small board, above all one that makes two
// in a row on the big board, or threatening to win a small board.
func gainOf(before, next *ultimateBoard, move ultimateMove) float64 {
	side := before.side
	switch {
	case next.won[side] != before.won[side] && completing[next.won[side]]&^next.closed != 0:
		return 45
	case next.won[side] != before.won[side]:
		return 30
	case before.winningSpots(side, move.board()) == 0 && next.winningSpots(side, move.board()) != 0:
		return 6
	}
	return 0
}

// opponentsGainOf rates what the last move has handed to the side that is now to move: the game, a
// small board, or a choice of boards.
func opponentsGainOf(b *ultimateBoard) (gain float64) {
	if b.canWinNow() {
		return 1000
	}
	if _, ok := b.boardWinner(); ok {
		gain += 25
	}
	if bits.OnesCount16(b.allowed) > 1 {
		gain += 12
	}
	return gain
}
