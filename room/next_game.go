package room

import (
	"cmp"
	"reflect"
	"time"

	"tttd/protocol"
)

// reset starts the next game, or offers to. With no change it agrees to whatever game the opponent has offered.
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

// SpellOut checks a change and fills in what it leaves out, so that equal games look alike. It returns nil if nothing would change.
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

// nextOpener is the other mark after a game that was played to a result, and otherwise the same. A position that was set up keeps its marks.
func (s state) nextOpener() protocol.Mark {
	if result := s.Game.Result; result != nil && result.Reason != protocol.ReasonAborted && s.Options.Moves == nil {
		return s.Game.First.Other()
	}
	return s.Game.First
}

// NextGame cuts short a game that is unfinished. A change must have been spelled out.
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
	// The room's own options have a level only if it was made with a bot, and their opener is that of game 1.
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
