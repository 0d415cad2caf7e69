package search

import (
	"math/bits"
	"math/rand/v2"

	"tttd/engine"
)

// nine has a bit for each spot of a small board, or for each small board of the big one.
type bitboard = uint16

const fullBitboard bitboard = 1<<9 - 1

var threeInARows = []bitboard{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// Indexed by a set of spots: whether it has a line, the spots that would give it one, and its members.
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

// An ultimateBoard is the engine's ultimate in bits, for fast play-outs.
type ultimateBoard struct {
	spots  [2][9]bitboard
	won    [2]bitboard
	closed bitboard
	// allowed has the small boards that side may play in, and is empty once the game is over.
	allowed bitboard
	side    uint8
}

// An ultimateMove is a small board in the high four bits, and a spot in the low four.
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

// winningSpots has those with which a side would win a small board.
func (b *ultimateBoard) winningSpots(side, board uint8) bitboard {
	return completing[b.spots[side&1][board]&fullBitboard] & b.free(board)
}

// boardWinner returns a move with which the side to move wins a small board.
func (b *ultimateBoard) boardWinner() (ultimateMove, bool) {
	for move := range b.moves {
		if b.winningSpots(b.side, move.board())&move.spot() != 0 {
			return move, true
		}
	}
	return 0, false
}

func (b *ultimateBoard) canWinNow() bool {
	side := b.side & 1
	for deciding := completing[b.won[side]&fullBitboard] & b.allowed; deciding != 0; deciding &= deciding - 1 {
		if b.winningSpots(side, uint8(bits.TrailingZeros16(deciding))) != 0 {
			return true
		}
	}
	return false
}

// playOut finishes the game at random, but misses no winning move. It returns the score of the side that moved last.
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

func randomMember(set bitboard, roll uint32) uint8 {
	return members[set&fullBitboard][uint64(roll)*uint64(bits.OnesCount16(set))>>32]
}
