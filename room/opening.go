package room

// This file chooses the moves that are already on the board when a game begins.

import (
	"math/rand/v2"

	"tttd/engine"
	"tttd/protocol"
)

// A Book supplies openings in which neither side is ahead. Its methods are called from many
// goroutines at once.
type Book interface {
	// Openings returns at least one opening for a board, each as a list of cells. It must always
	// return the same list for the same board.
	Openings(board engine.Rules) [][]int
	// IsReady reports whether Openings would answer at once, with no search.
	IsReady(board engine.Rules) bool
}

// Openings is a room's place in its list of openings, when its options ask for
// [protocol.OpeningBalanced]. Each opening is played twice, with sides swapped.
type Openings struct {
	// Own, if set, is the room's own list of openings, each a list of cells. It is used in place of
	// the [Book]'s list, until the board or the opening option changes.
	Own [][]int `json:"own,omitempty"`
	// At is twice the index of the opening to play, plus one for the second game with it. It goes
	// up whenever a game ends with a result and was not aborted.
	At int `json:"at,omitempty"`
}

// randomOpenings picks the opening at which a room starts in the [Book]'s list, at random.
func randomOpenings() Openings { return Openings{At: 2 * rand.IntN(1<<16)} }

// startingMoves returns what is on the board when the next game begins.
func (d *Draft) startingMoves() ([]int, error) {
	switch {
	case d.Options.Moves != nil:
		return *d.Options.Moves, nil
	case d.Options.Opening != protocol.OpeningBalanced:
		return nil, nil
	case d.Openings.Own == nil && d.config.Book == nil:
		return nil, errNoBook
	}
	list := d.Openings.Own
	if list == nil {
		list = d.balancedOpenings()
	}
	return list[d.Openings.At/2%len(list)], nil
}

func (d *Draft) balancedOpenings() [][]int {
	book, board := d.config.Book, d.Options.Board()
	if d.throttle != nil && !book.IsReady(board) {
		d.throttle(func() { book.Openings(board) })
	}
	return book.Openings(board)
}

// ChangeGame sets the room's options for the games to come. It fails with bad_options.
func (d *Draft) ChangeGame(change protocol.GameChange) error {
	next, err := d.Options.With(change)
	if err != nil {
		return err
	}
	if next.Board() != d.Options.Board() || next.Opening != d.Options.Opening {
		d.Openings = Openings{}
		if next.Opening != "" {
			d.Openings = randomOpenings()
		}
	}
	d.Options = next
	return nil
}

// Opener returns the side that makes the first move after any set-up moves.
func (r Record) Opener() protocol.Mark { return r.mover(r.Game.StartPly) }

// Begun reports whether anybody has moved in the current game.
func (r Record) Begun() bool { return r.Game.Made() > 0 }

// Made returns the number of moves that the players have made. Set-up moves do not count.
func (g GameRecord) Made() int { return len(g.Moves) - g.StartPly }
