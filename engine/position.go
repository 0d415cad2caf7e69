// Package engine holds the rules of tic-tac-toe and its variants. It has no
// I/O, clock or randomness.
//
// A [Position] is an immutable value: playing a move returns a new one, so
// positions may be kept, and shared between goroutines, freely. A cell is
// numbered row*width+column.
package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrBadRules is wrapped by the error for rules that describe no game.
var ErrBadRules = errors.New("bad rules")

// Why [Position.Play] refuses a move. It returns the first that applies.
var (
	ErrGameOver    = errors.New("the game is over")
	ErrNotYourTurn = errors.New("it is the other side's turn")
	ErrBadCell     = errors.New("the cell is not on the board")
	ErrCellTaken   = errors.New("the cell is taken")
	ErrIllegalMove = errors.New("the rules do not allow that cell now")
)

// A Position is a game after some moves. It never changes: get the first from [New], and each next
// one from [Position.Play]. The zero Position cannot be used.
type Position struct {
	game    *game
	board   string
	moves   []int
	outcome *Outcome
	// small has the state of each small board in ultimate.
	small [9]smallBoard
}

// An Outcome is how a game ended.
type Outcome struct {
	// Winner is None for a draw.
	Winner Mark
	// Line has the cells that ended the game, from one end to the other. In
	// ultimate they are the centres of the three small boards.
	Line []int
}

// New returns the position after the given moves, which may be none. Its error wraps [ErrBadRules],
// or the error of [Position.Play] for the first move that is refused.
func New(rules Rules, moves ...int) (Position, error) {
	g, err := newGame(rules)
	if err != nil {
		return Position{}, err
	}
	p := Position{game: g, board: strings.Repeat(None.String(), g.Width*g.Height)}
	// Nobody else sees the positions on the way, so they can share one slice of moves.
	p.moves = make([]int, 0, len(moves))
	for ply, cell := range moves {
		p, err = p.playInPlace(p.Turn(), cell)
		if err != nil {
			return Position{}, fmt.Errorf("move %d, cell %d: %w", ply+1, cell, err)
		}
	}
	return p, nil
}

// Play returns the position after mark takes cell. If the move is refused, it returns p and
// [ErrGameOver], [ErrNotYourTurn], [ErrBadCell], [ErrCellTaken] or [ErrIllegalMove].
func (p Position) Play(mark Mark, cell int) (Position, error) {
	p.moves = slices.Clip(p.moves)
	return p.playInPlace(mark, cell)
}

// playInPlace is Play without the copy of p.moves. It appends to that slice, so any spare capacity
// must not be shared with another position.
func (p Position) playInPlace(mark Mark, cell int) (Position, error) {
	switch {
	case p.outcome != nil:
		return p, ErrGameOver
	case mark != p.Turn():
		return p, ErrNotYourTurn
	case cell < 0 || cell >= len(p.board):
		return p, ErrBadCell
	case p.At(cell) != None:
		return p, ErrCellTaken
	case !p.game.variant.allows(p, cell):
		return p, ErrIllegalMove
	}
	p = p.with(cell, mark)
	p.moves = append(p.moves, cell)
	return p.game.variant.afterMove(p), nil
}

// Legal returns the cells that the side to move may take, in ascending order.
// It is empty, and never nil, once the game is over.
func (p Position) Legal() []int {
	if p.outcome != nil {
		return []int{}
	}
	legal := make([]int, 0, len(p.board))
	for cell := range len(p.board) {
		if p.At(cell) == None && p.game.variant.allows(p, cell) {
			legal = append(legal, cell)
		}
	}
	return legal
}

// Rules returns the rules with every default filled in.
func (p Position) Rules() Rules { return p.game.Rules }

// Board returns one character for each cell, row by row: 'O', 'X' or '.'.
func (p Position) Board() string { return p.board }

// At returns the mark in a cell, which must be on the board.
func (p Position) At(cell int) Mark { return MarkOf(p.board[cell : cell+1]) }

// Ply returns the number of moves made.
func (p Position) Ply() int { return len(p.moves) }

// Moves returns the cells played, in order. It is never nil.
func (p Position) Moves() []int { return append([]int{}, p.moves...) }

// Turn returns the side to move, or None once the game is over.
func (p Position) Turn() Mark {
	if p.outcome != nil {
		return None
	}
	return p.Mover(p.Ply())
}

// Mover returns the side that makes the move after ply moves.
func (p Position) Mover(ply int) Mark {
	if ply%2 == 0 {
		return p.game.First
	}
	return p.game.First.Other()
}

// Outcome returns how the game ended. The second result is false while the game goes on.
func (p Position) Outcome() (Outcome, bool) {
	if p.outcome == nil {
		return Outcome{}, false
	}
	return Outcome{Winner: p.outcome.Winner, Line: slices.Clone(p.outcome.Line)}, true
}

func (p Position) last() int { return p.moves[len(p.moves)-1] }

func (p Position) with(cell int, mark Mark) Position {
	p.board = p.board[:cell] + mark.String() + p.board[cell+1:]
	return p
}

func (p Position) won(winner Mark, line []int) Position {
	p.outcome = &Outcome{Winner: winner, Line: line}
	return p
}

func (p Position) drawn() Position { return p.won(None, nil) }
