package room

import (
	"errors"
	"slices"

	"tttd/engine"
	"tttd/protocol"
)

func (d *draft) move(from sender, mark protocol.Mark, c protocol.Command) error {
	cell := cellOf(c)
	if moves := d.Game.Moves; c.Ply != nil && *c.Ply != len(moves) {
		if ply := *c.Ply; ply >= 0 && ply < len(moves) && moves[ply] == cell && slices.Contains(from.marks, d.mover(ply)) {
			return errAlreadyDone
		}
		return errStale
	}
	if err := d.requirePlaying(); err != nil {
		return err
	}
	position, err := d.position.Play(engine.MarkOf(string(mark)), cell)
	if err != nil {
		return refusalOfMove(err)
	}

	outcome, over := position.Outcome()
	startsClock := d.Options.Clock != nil && !d.ClockRuns()
	d.onlyMove = d.Played && d.Offer == nil && !startsClock && !over
	d.switchClocks(mark)
	// Moving answers the opponent's offer, and changes what a takeback would take back.
	if d.Offer != nil && (d.Offer.By != mark || d.Offer.Kind == protocol.OfferTakeback) {
		d.dropOffer()
	}
	d.position, d.Game.Moves, d.Played = position, position.Moves(), true
	if over && outcome.Winner == engine.None {
		d.finish("", protocol.ReasonDraw)
	} else if over {
		d.finish(wireMark(outcome.Winner), protocol.ReasonLine, outcome.Line...)
	}
	return nil
}

// cellOf returns one that is off the board if there is none.
func cellOf(c protocol.Command) int {
	if c.Cell == nil {
		return -1
	}
	return *c.Cell
}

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

func (d *draft) resign(mark protocol.Mark) error {
	if err := d.requirePlaying(); err != nil {
		return err
	}
	d.finish(mark.Other(), protocol.ReasonResigned)
	return nil
}

func (d *draft) claimWin(mark protocol.Mark, opponentAway bool) error {
	if err := d.requirePlaying(); err != nil {
		return err
	}
	switch {
	case d.Tournament != "":
		return errTournament // it has its own, longer, no-show time
	case !d.Options.Rated:
		return protocol.Errorf(protocol.CodeForbidden, "a win can be claimed only in a rated room; free the seat instead")
	case !opponentAway:
		return errNotAway
	}
	d.finish(mark, protocol.ReasonAbandoned)
	return nil
}
