package search

import (
	"math/bits"
	"math/rand/v2"

	"tttd/engine"
)

// A bitboard is a set of places in a 3×3 grid, one bit each: either the spots (cells) of a small
// board, or the small boards of the big board.
type bitboard = uint16

const fullBitboard bitboard = 1<<9 - 1

var threeInARows = []bitboard{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// These tables are indexed by a bitboard. hasLine says whether it contains three in a row,
// completing has the places that would give it three in a row, and members lists its places.
var hasLine, completing, members = func() (line [512]bool, completing [512]bitboard, members [512][9]uint8) {
	for set := range bitboard(512) {
		for _, three := range threeInARows {
			if missing := three &^ set; missing == 0 {
				line[set] = true
			} else if bits.OnesCount16(missing) == 1 {
				completing[set] |= missing
			}
		}
		for n, rest := 0, set; rest != 0; n, rest = n+1, rest&(rest-1) {
			members[set][n] = uint8(bits.TrailingZeros16(rest))
		}
	}
	return line, completing, members
}()

// An ultimateBoard is a position of ultimate in bitboards, which is much faster to play out than
// the engine's. The opener is side 0.
type ultimateBoard struct {
	// spots has each side's marks on each small board, and won the small boards that each has won.
	spots [2][9]bitboard
	won   [2]bitboard
	// closed has the small boards that are won or full, and all nine once the game is won.
	closed bitboard
	// allowed has the small boards in which the side to move may play. It is empty once the game is
	// over.
	allowed bitboard
	side    uint8
}

// An ultimateMove is a move in ultimate: the index of a small board in the high four bits, and of a
// cell in that board in the low four.
type ultimateMove uint8

func (m ultimateMove) board() uint8 { return uint8(m >> 4) }

func (m ultimateMove) spot() bitboard { return 1 << (m & 15) }

func ultimateMoveAt(cell int) ultimateMove {
	row, column := cell/9, cell%9
	return ultimateMove((row/3*3+column/3)<<4 | (row%3*3 + column%3))
}

func (m ultimateMove) cell() int {
	board, spot := int(m>>4), int(m&15)
	return (board/3*3+spot/3)*9 + board%3*3 + spot%3
}

func ultimateBoardOf(p engine.Position) ultimateBoard {
	b := ultimateBoard{allowed: fullBitboard}
	for _, cell := range p.Moves() {
		b.play(ultimateMoveAt(cell))
	}
	return b
}

func (b *ultimateBoard) free(board uint8) bitboard {
	return fullBitboard &^ (b.spots[0][board] | b.spots[1][board])
}

func (b *ultimateBoard) play(m ultimateMove) {
	board, spot, side := uint8(m>>4), m&15, b.side&1
	b.spots[side][board] |= 1 << spot
	if hasLine[b.spots[side][board]&fullBitboard] {
		b.won[side] |= 1 << board
		b.closed |= 1 << board
		if hasLine[b.won[side]&fullBitboard] {
			b.closed = fullBitboard
		}
	} else if b.free(board) == 0 {
		b.closed |= 1 << board
	}
	b.allowed = 1 << spot &^ b.closed
	if b.allowed == 0 {
		b.allowed = fullBitboard &^ b.closed
	}
	b.side ^= 1
}

func (b *ultimateBoard) lastMoverWon() bool { return hasLine[b.won[b.side^1]] }

// moves yields every legal move.
func (b *ultimateBoard) moves(yield func(ultimateMove) bool) {
	for _, board := range members[b.allowed][:bits.OnesCount16(b.allowed)] {
		free := b.free(board)
		for _, spot := range members[free][:bits.OnesCount16(free)] {
			if !yield(ultimateMove(board<<4 | spot)) {
				return
			}
		}
	}
}

// winningSpots returns the free spots with which a side would win a small board.
func (b *ultimateBoard) winningSpots(side, board uint8) bitboard {
	return completing[b.spots[side&1][board]&fullBitboard] & b.free(board)
}

// boardWinner returns a legal move that wins a small board, if there is such a move.
func (b *ultimateBoard) boardWinner() (ultimateMove, bool) {
	for move := range b.moves {
		if b.winningSpots(b.side, move.board())&move.spot() != 0 {
			return move, true
		}
	}
	return 0, false
}

// canWinNow reports whether the side to move can win the whole game with one move.
func (b *ultimateBoard) canWinNow() bool {
	side := b.side & 1
	for deciding := completing[b.won[side]&fullBitboard] & b.allowed; deciding != 0; deciding &= deciding - 1 {
		if b.winningSpots(side, uint8(bits.TrailingZeros16(deciding))) != 0 {
			return true
		}
	}
	return false
}

// playOut finishes the game with random moves, except that a side which can win at once does. It
// returns the score (0, 0.5 or 1) of the side that had moved last when it was called.
func (b *ultimateBoard) playOut(random *rand.PCG) float32 {
	mover := b.side ^ 1
	for b.allowed != 0 {
		if b.canWinNow() {
			return float32(b.side ^ mover ^ 1)
		}
		roll := random.Uint64()
		board := randomMember(b.allowed, uint32(roll))
		b.play(ultimateMove(board<<4 | randomMember(b.free(board), uint32(roll>>32))))
	}
	return 0.5
}

// randomMember returns the place in set that the random number roll selects.
func randomMember(set bitboard, roll uint32) uint8 {
	return members[set&fullBitboard][uint64(roll)*uint64(bits.OnesCount16(set))>>32]
}
