package room

// What is on the board when a game begins.

import (
	"math/rand/v2"

	"tttd/engine"
	"tttd/protocol"
)

// A Book has openings in which neither side is ahead. Its methods are called from many goroutines at once.
type Book interface {
	// Openings returns at least one opening for a board, each as a list of cells, and always the same list.
	Openings(board engine.Rules) [][]int
	// IsReady reports whether Openings would answer at once, with no search.
	IsReady(board engine.Rules) bool
}

// Openings says how far a room with [protocol.OpeningBalanced] has got in its list.
type Openings struct {
	// Own, if set, takes the place of the server's list, until the board changes.
	Own [][]int `json:"own,omitempty"`
	// At counts two games for each opening. It goes up as a game ends with a result, and is odd while one is to be repeated.
	At int `json:"at,omitempty"`
}

// openingsByLot starts anywhere in the server's list.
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

// ChangeGame sets the options for the games to come.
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

// Opener is the side that makes the first move after those that were set up.
func (r Record) Opener() protocol.Mark { return r.mover(r.Game.StartPly) }

// Begun reports whether anybody has moved in the current game.
func (r Record) Begun() bool { return r.Game.Made() > 0 }

// Made counts the moves that were played, and not set up.
func (g GameRecord) Made() int { return len(g.Moves) - g.StartPly }
