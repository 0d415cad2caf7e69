package room

import (
	"cmp"
	"reflect"

	"tttd/protocol"
)

// reset starts the next game, or offers to. With no change it agrees to whatever game the opponent has offered.
func (d *draft) reset(mark protocol.Mark, change *protocol.GameChange) error {
	if d.Tournament != "" {
		return errTournament
	}
	if change == nil && d.offeredTo(mark, protocol.OfferReset) {
		return d.grant(*d.Offer)
	}
	if d.hasCrowd() && d.Status() == protocol.StatusPlaying && d.hasMoved(mark.Other()) {
		d.finish(mark.Other(), protocol.ReasonResigned) // nobody can ask the crowd for its consent
	}
	change, err := d.spellOut(change)
	switch {
	case err != nil:
		return err
	case change != nil && d.seeksMatch():
		return protocol.Errorf(protocol.CodeForbidden, "a quick match is for the game that was asked for; ask for another")
	case d.rotates():
		return d.resetAtTable(mark, change)
	case d.Options.Rated && d.Seats.Of(mark.Other()) != nil:
		return d.propose(protocol.Offer{Kind: protocol.OfferReset, By: mark, Options: change})
	}
	return d.nextGame(mark, change)
}

// spellOut checks a change and fills in what it leaves out, so that equal games look alike. It returns nil if nothing would change.
func (s state) spellOut(change *protocol.GameChange) (*protocol.GameChange, error) {
	if change == nil {
		return nil, nil
	}
	same := s.Options
	same.First = s.nextOpener()
	if bot := s.botMark(); bot != "" {
		same.Opponent, same.Level = protocol.OpponentBot, s.Seats.Of(bot).Bot
	} else if change.Level != "" {
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"level" needs a bot in the room`)
	}
	next, err := same.With(*change)
	if err != nil || reflect.DeepEqual(next, same) {
		return nil, err
	}
	return &protocol.GameChange{
		Variant: next.Variant, Width: next.Width, Height: next.Height, K: next.K,
		Clock: cmp.Or(next.Clock, &protocol.TimeControl{}), Level: next.Level, First: next.First,
	}, nil
}

// nextOpener is the other mark after a game that was played to a result, and otherwise the same.
func (s state) nextOpener() protocol.Mark {
	if result := s.Game.Result; result != nil && result.Reason != protocol.ReasonAborted {
		return s.Game.First.Other()
	}
	return s.Game.First
}

// nextGame cuts short a game that is unfinished. A change must have been spelled out.
func (d *draft) nextGame(resetBy protocol.Mark, change *protocol.GameChange) error {
	d.Previous = &protocol.Previous{GameID: d.Game.ID, Result: d.Game.Result, ResetBy: resetBy, Changed: change != nil}
	if d.Game.Result == nil {
		d.endGame()
	}
	if change == nil {
		return d.beginGame(d.nextOpener())
	}
	if bot := d.botMark(); bot != "" {
		d.seat(bot, botPlayer(change.Level))
	}
	// The room's own options have a level only if it was made with a bot, and their opener is that of game 1.
	kept := *change
	kept.First = ""
	if d.Options.Level == "" {
		kept.Level = ""
	}
	var err error
	d.Options, err = d.Options.With(kept)
	if err != nil {
		return err
	}
	return d.beginGame(change.First)
}

func (d *draft) beginGame(first protocol.Mark, moves ...int) (err error) {
	d.Game = GameRecord{
		ID: d.newGameID(), Number: d.Game.Number + 1, First: first,
		Moves: append([]int{}, moves...), StartPly: len(moves), StartedMS: d.date.UnixMilli(),
	}
	if clock := d.Options.Clock; clock != nil {
		d.Game.LeftMS = protocol.Sides[int64]{O: clock.InitialMS, X: clock.InitialMS}
	}
	d.Offer = nil
	d.position, err = d.Position()
	return err
}
