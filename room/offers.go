package room

import (
	"reflect"
	"slices"

	"tttd/protocol"
)

// refusalsAllowed is how many offers of one kind a side may have turned down, in a game and again after it.
const refusalsAllowed = 3

var errRefusedTooOften error = &protocol.Error{
	Code: protocol.CodeForbidden, Reason: "declined", Message: "you cannot make that offer again now; your opponent can still make it",
}

// A refusal is an offer that came to nothing, and the position in which it did.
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

// Propose puts an offer on the table, in place of any other. If both ask for a draw, or for the same next game, they agree.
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

// dropOffer takes any offer off the table, and counts it as refused.
func (d *Draft) dropOffer() {
	if d.Offer != nil {
		d.Game.Refusals = append(slices.Clip(d.Game.Refusals), refusedOffer{*d.Offer, len(d.Game.Moves)})
		d.Offer = nil
	}
}

// forgetRefusalsBy is for somebody who leaves, as the next in that seat may be more willing.
func (d *Draft) forgetRefusalsBy(mark protocol.Mark) {
	d.Game.Refusals = slices.DeleteFunc(slices.Clone(d.Game.Refusals), func(r refusedOffer) bool { return r.Offer.By != mark })
}

// accept takes the next game that the sender saw offered, if they name it.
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

// OfferedTo reports whether an offer waits for a side's answer.
func (r Record) OfferedTo(mark protocol.Mark, kind protocol.OfferKind) bool {
	return r.Offer != nil && r.Offer.Kind == kind && r.Offer.By == mark.Other()
}

// HasMoved does not count the moves that were set up.
func (r Record) HasMoved(mark protocol.Mark) bool { return r.lastPlyOf(mark) >= r.Game.StartPly }

// lastPlyOf returns how many moves came before a side's last one, or a negative number if it has made none.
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
