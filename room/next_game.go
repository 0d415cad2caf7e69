package room

import (
	"cmp"
	"reflect"
	"time"

	"tttd/protocol"
)

// reset starts the next game or, against an opponent in a rated room, offers to. If change is nil
// and the opponent has offered a next game, reset accepts that offer.
func (d *Draft) reset(mark protocol.Mark, change *protocol.GameChange) error {
	if change == nil && d.OfferedTo(mark, protocol.OfferReset) {
		return d.grant(*d.Offer)
	}
	change, err := d.SpellOut(change)
	switch {
	case err != nil:
		return err
	case d.Options.Rated && d.Seats.Of(mark.Other()) != nil:
		return d.Propose(protocol.Offer{Kind: protocol.OfferReset, By: mark, Options: change})
	}
	return d.NextGame(mark, change)
}

// SpellOut validates a change to the next game's options, and fills in the fields that it leaves
// out, so that two changes that lead to the same game compare equal. It returns nil if the change
// makes no difference to the next game, and fails with bad_options.
func (s state) SpellOut(change *protocol.GameChange) (*protocol.GameChange, error) {
	if change == nil {
		return nil, nil
	}
	same := s.Options
	same.First = s.nextOpener()
	if bot := s.BotMark(); bot != "" {
		same.Opponent, same.Level = protocol.OpponentBot, s.Seats.Of(bot).Bot
	} else if change.Level != "" {
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"level" needs a bot in the room`)
	}
	next, err := same.With(*change)
	if err != nil || reflect.DeepEqual(next, same) {
		return nil, err
	}
	spelled := &protocol.GameChange{
		Variant: next.Variant, Width: next.Width, Height: next.Height, K: next.K,
		Clock: cmp.Or(next.Clock, &protocol.TimeControl{}), Level: next.Level, First: next.First, Opening: next.Opening,
	}
	if next.Opening == "" && next.Moves == nil && (same.Opening != "" || same.Moves != nil) {
		spelled.Opening = protocol.OpeningNone
	}
	return spelled, nil
}

// nextOpener returns the mark that opens the next game. The marks swap after a game that had a
// result and was not aborted, unless the room's games begin from set-up moves.
func (s state) nextOpener() protocol.Mark {
	if result := s.Game.Result; result != nil && result.Reason != protocol.ReasonAborted && s.Options.Moves == nil {
		return s.Game.First.Other()
	}
	return s.Game.First
}

// NextGame starts the next game, and cuts the current game short if it is unfinished. resetBy is
// the side that asked, or "" for the server. change is nil, or a result of SpellOut.
func (d *Draft) NextGame(resetBy protocol.Mark, change *protocol.GameChange) error {
	d.Previous = &protocol.Previous{GameID: d.Game.ID, Result: d.Game.Result, ResetBy: resetBy, Changed: change != nil}
	if d.Game.Result == nil {
		d.endGame()
	}
	if change == nil {
		return d.beginGame(d.nextOpener())
	}
	if bot := d.BotMark(); bot != "" {
		d.put(bot, BotPlayer(change.Level))
	}
	// The room's options keep a level only if the room was made with a bot, and their First always
	// means the opener of game 1.
	kept := *change
	kept.First = ""
	if d.Options.Level == "" {
		kept.Level = ""
	}
	if err := d.ChangeGame(kept); err != nil {
		return err
	}
	return d.beginGame(change.First)
}

func (d *Draft) beginGame(first protocol.Mark) error {
	moves, err := d.startingMoves()
	if err != nil {
		return err
	}
	d.Game = GameRecord{
		ID: newGameID(), Number: d.Game.Number + 1, First: first,
		Moves: append([]int{}, moves...), StartPly: len(moves), StartedMS: time.Now().UnixMilli(),
	}
	if clock := d.Options.Clock; clock != nil {
		d.Game.LeftMS = protocol.Sides[int64]{O: clock.InitialMS, X: clock.InitialMS}
	}
	d.Offer = nil
	d.position, err = d.Position()
	return err
}

// SetOpener gives a side the next move, in a game in which nobody has moved.
func (d *Draft) SetOpener(mark protocol.Mark) (err error) {
	if d.Opener() != mark {
		d.Game.First = d.Game.First.Other()
	}
	d.position, err = d.Position()
	return err
}
