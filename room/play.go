package room

import (
	"errors"
	"slices"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// move plays a client's move. A repeat of a move that the sender has already made at that ply gives
// [ErrNoChange], so a client can safely send a move again.
func (d *Draft) move(from *Session, mark protocol.Mark, c protocol.Command) error {
	cell := c.CellOrNone()
	if moves := d.Game.Moves; c.Ply != nil && *c.Ply != len(moves) {
		if ply := *c.Ply; ply >= 0 && ply < len(moves) && moves[ply] == cell && slices.Contains(from.Marks, d.mover(ply)) {
			return ErrNoChange
		}
		return ErrStale
	}
	return d.Play(mark, cell)
}

// Try returns the position that a move would lead to, without making the move. It fails with
// not_started, game_over, not_your_turn, bad_cell, cell_taken or illegal_move.
func (d *Draft) Try(mark protocol.Mark, cell int) (engine.Position, error) {
	if err := d.RequirePlaying(); err != nil {
		return engine.Position{}, err
	}
	position, err := d.position.Play(engine.MarkOf(string(mark)), cell)
	if err != nil {
		return engine.Position{}, refusalOfMove(err)
	}
	return position, nil
}

// Play makes a move, and finishes the game if the move decides it. It fails as [Draft.Try] does.
func (d *Draft) Play(mark protocol.Mark, cell int) error {
	position, err := d.Try(mark, cell)
	if err != nil {
		return err
	}

	outcome, over := position.Outcome()
	d.switchClocks(mark)
	if d.Options.Clock == nil {
		d.Game.MovedS = time.Now().Unix()
	}
	// Moving answers the opponent's offer, and changes what a takeback would take back.
	if d.Offer != nil && (d.Offer.By != mark || d.Offer.Kind == protocol.OfferTakeback) {
		d.dropOffer()
	}
	d.position, d.Game.Moves, d.Played = position, position.Moves(), true
	if over && outcome.Winner == engine.None {
		d.Finish("", protocol.ReasonDraw)
	} else if over {
		d.Finish(protocol.Mark(outcome.Winner.String()), protocol.ReasonLine, outcome.Line...)
	}
	return nil
}

// refusalOfMove turns the engine's error for a move into the protocol's.
func refusalOfMove(err error) error {
	switch {
	case errors.Is(err, engine.ErrNotYourTurn):
		return protocol.Errorf(protocol.CodeNotYourTurn, "it is not your turn")
	case errors.Is(err, engine.ErrBadCell):
		return protocol.Errorf(protocol.CodeBadCell, `"cell" must be a whole number on the board: row*width+column`)
	case errors.Is(err, engine.ErrCellTaken):
		return protocol.Errorf(protocol.CodeCellTaken, "that cell is taken")
	}
	return protocol.Errorf(protocol.CodeIllegalMove, "%v", err)
}

func (d *Draft) resign(mark protocol.Mark, fault protocol.Fault) error {
	if err := d.RequirePlaying(); err != nil {
		return err
	}
	d.finishWith(protocol.Result{Winner: mark.Other(), Reason: protocol.ReasonResigned, Line: []int{}, Fault: fault})
	return nil
}

func (d *Draft) claimWin(mark protocol.Mark) error {
	if err := d.RequirePlaying(); err != nil {
		return err
	}
	if !d.room.Presence().Away.Of(mark.Other()) {
		return errNotAway
	}
	d.Finish(mark, protocol.ReasonAbandoned)
	return nil
}

func (d *Draft) abort(held []protocol.Mark) error {
	if err := d.RequirePlaying(); err != nil {
		return err
	}
	if slices.ContainsFunc(held, d.HasMoved) {
		return protocol.Errorf(protocol.CodeForbidden, "a game can be aborted only before your first move")
	}
	d.Finish("", protocol.ReasonAborted)
	return nil
}
