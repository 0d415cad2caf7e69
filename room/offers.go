package room

import (
	"reflect"
	"slices"

	"tttd/protocol"
)

// refusalsAllowed is how many of a side's offers of one kind may be refused before that side can
// make no more. The count starts again when a game begins or ends.
const refusalsAllowed = 3

var errRefusedTooOften error = &protocol.Error{
	Code: protocol.CodeForbidden, Reason: "declined", Message: "you cannot make that offer again now; your opponent can still make it",
}

// A refusedOffer is an offer that was declined or has lapsed, and the ply at which that happened.
type refusedOffer struct {
	Offer protocol.Offer `json:"offer"`
	Ply   int            `json:"ply"`
}

func (d *Draft) offer(mark protocol.Mark, c protocol.Command) error {
	if c.Ply != nil && *c.Ply != len(d.Game.Moves) {
		return ErrStale
	}
	if c.Kind == protocol.OfferReset {
		return d.reset(mark, c.Options)
	}
	if err := d.RequirePlaying(); err != nil {
		return err
	}
	offer := protocol.Offer{Kind: c.Kind, By: mark}
	opponent := d.Seats.Of(mark.Other())
	shared := opponent.Player == d.Seats.Of(mark).Player
	switch c.Kind {
	case protocol.OfferDraw:
		if shared {
			return d.grant(offer)
		}
	case protocol.OfferTakeback:
		if shared {
			offer.By = mark.Other() // whoever moved last
		}
		if !d.HasMoved(offer.By) {
			return protocol.Errorf(protocol.CodeIllegalMove, "you have no move to take back")
		}
		if shared || opponent.Bot != "" {
			return d.grant(offer)
		}
	default:
		return protocol.Errorf(protocol.CodeBadFrame, `"kind" must be draw or takeback`)
	}
	return d.Propose(offer)
}

// Propose makes an offer, which replaces any standing offer. If the opponent has already offered a
// draw too, or the same next game, that offer is accepted instead. Propose returns [ErrNoChange] if
// this very offer stands, and fails with forbidden if it has been refused too often.
func (d *Draft) Propose(offer protocol.Offer) error {
	switch {
	case reflect.DeepEqual(d.Offer, &offer):
		return ErrNoChange
	case d.OfferedTo(offer.By, offer.Kind) && offer.Kind != protocol.OfferTakeback && reflect.DeepEqual(d.Offer.Options, offer.Options):
		return d.grant(*d.Offer)
	case d.isRefusedTooOften(offer):
		return errRefusedTooOften
	}
	d.dropOffer()
	d.Offer = &offer
	return nil
}

// isRefusedTooOften reports whether the same offer was refused at this ply, or its side has used up
// refusalsAllowed for that kind of offer.
func (s state) isRefusedTooOften(offer protocol.Offer) bool {
	refused := 0
	for _, earlier := range s.Game.Refusals {
		if earlier.Ply == len(s.Game.Moves) && reflect.DeepEqual(earlier.Offer, offer) {
			return true
		}
		if earlier.Offer.By == offer.By && earlier.Offer.Kind == offer.Kind {
			refused++
		}
	}
	return refused >= refusalsAllowed
}

// dropOffer removes the standing offer, if there is one, and counts it as refused.
func (d *Draft) dropOffer() {
	if d.Offer != nil {
		d.Game.Refusals = append(slices.Clip(d.Game.Refusals), refusedOffer{*d.Offer, len(d.Game.Moves)})
		d.Offer = nil
	}
}

// forgetRefusalsBy forgets the offers that a side has refused. It is called when that side's player
// leaves, as the next player in the seat may be more willing.
func (d *Draft) forgetRefusalsBy(mark protocol.Mark) {
	d.Game.Refusals = slices.DeleteFunc(slices.Clone(d.Game.Refusals), func(r refusedOffer) bool { return r.Offer.By != mark })
}

// accept accepts the opponent's offer. If the command has options, they must describe the next game
// that is on offer, or the command is stale.
func (d *Draft) accept(mark protocol.Mark, c protocol.Command) error {
	if !d.OfferedTo(mark, c.Kind) {
		return errNoOffer(c.Kind)
	}
	if c.Options != nil {
		if seen, err := d.SpellOut(c.Options); err != nil || !reflect.DeepEqual(seen, d.Offer.Options) {
			return ErrStale
		}
	}
	return d.grant(*d.Offer)
}

func (d *Draft) decline(mark protocol.Mark, kind protocol.OfferKind) error {
	if !d.OfferedTo(mark, kind) {
		return errNoOffer(kind)
	}
	d.dropOffer()
	return nil
}

// grant carries out an offer of a draw, a takeback or a new game, which has been accepted or needs
// no consent.
func (d *Draft) grant(offer protocol.Offer) (err error) {
	d.Offer = nil
	switch offer.Kind {
	case protocol.OfferDraw:
		d.Finish("", protocol.ReasonAgreed)
	case protocol.OfferTakeback:
		err = d.takeBack(d.lastPlyOf(offer.By))
	case protocol.OfferReset:
		err = d.NextGame(offer.By, offer.Options)
	}
	return err
}

func (d *Draft) takeBack(ply int) (err error) {
	d.rewindClocks(ply)
	d.rewindHandovers(ply)
	d.Game.Moves = d.Game.Moves[:ply]
	d.Game.Takebacks++
	d.position, err = d.Position()
	return err
}

// OfferedTo reports whether an offer of the given kind waits for a side's answer.
func (r Record) OfferedTo(mark protocol.Mark, kind protocol.OfferKind) bool {
	return r.Offer != nil && r.Offer.Kind == kind && r.Offer.By == mark.Other()
}

// HasMoved reports whether a side has moved in the current game. Set-up moves do not count.
func (r Record) HasMoved(mark protocol.Mark) bool { return r.lastPlyOf(mark) >= r.Game.StartPly }

// lastPlyOf returns the index in Game.Moves of a side's last move, or a negative number if the side
// has no move there.
func (r Record) lastPlyOf(mark protocol.Mark) int {
	ply := len(r.Game.Moves)
	if r.mover(ply) == mark {
		return ply - 2
	}
	return ply - 1
}

func errNoOffer(kind protocol.OfferKind) error {
	return protocol.Errorf(protocol.CodeNoOffer, "your opponent has offered no %s", kind)
}
