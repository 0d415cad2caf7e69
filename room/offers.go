package room

import "tttd/protocol"

func (d *draft) offer(mark protocol.Mark, kind protocol.OfferKind) error {
	if kind == protocol.OfferReset {
		return d.reset(mark)
	}
	if err := d.requirePlaying(); err != nil {
		return err
	}
	offer := protocol.Offer{Kind: kind, By: mark}
	opponent := d.Seats.Of(mark.Other())
	shared := opponent.Player == d.Seats.Of(mark).Player
	switch kind {
	case protocol.OfferDraw:
		if shared {
			return d.grant(offer)
		}
	case protocol.OfferTakeback:
		if shared {
			offer.By = mark.Other() // whoever moved last
		}
		if d.lastPlyOf(offer.By) < 0 {
			return protocol.Errorf(protocol.CodeIllegalMove, "you have no move to take back")
		}
		if shared || opponent.Bot != "" {
			return d.grant(offer)
		}
	default:
		return protocol.Errorf(protocol.CodeBadFrame, `"kind" must be draw or takeback`)
	}
	return d.propose(offer)
}

// propose puts an offer on the table. If both ask for a draw, or for a reset, they agree.
func (d *draft) propose(offer protocol.Offer) error {
	switch {
	case d.Offer != nil && *d.Offer == offer:
		return errAlreadyDone
	case d.offeredTo(offer.By, offer.Kind) && offer.Kind != protocol.OfferTakeback:
		return d.grant(*d.Offer)
	}
	d.Offer = &offer
	return nil
}

func (d *draft) accept(mark protocol.Mark, kind protocol.OfferKind) error {
	if !d.offeredTo(mark, kind) {
		return errNoOffer(kind)
	}
	return d.grant(*d.Offer)
}

func (d *draft) decline(mark protocol.Mark, kind protocol.OfferKind) error {
	if !d.offeredTo(mark, kind) {
		return errNoOffer(kind)
	}
	d.Offer = nil
	return nil
}

func (d *draft) grant(offer protocol.Offer) (err error) {
	d.Offer = nil
	switch offer.Kind {
	case protocol.OfferDraw:
		d.finish("", protocol.ReasonAgreed)
	case protocol.OfferTakeback:
		d.Game.Moves = d.Game.Moves[:d.lastPlyOf(offer.By)]
		d.position, err = d.Position()
	case protocol.OfferReset:
		err = d.nextGame(offer.By)
	}
	return err
}

func (s state) offeredTo(mark protocol.Mark, kind protocol.OfferKind) bool {
	return s.Offer != nil && *s.Offer == protocol.Offer{Kind: kind, By: mark.Other()}
}

// lastPlyOf returns how many moves came before a side's last one, or a negative number if it has made none.
func (s state) lastPlyOf(mark protocol.Mark) int {
	ply := len(s.Game.Moves)
	if s.mover(ply) == mark {
		return ply - 2
	}
	return ply - 1
}

func errNoOffer(kind protocol.OfferKind) error {
	return protocol.Errorf(protocol.CodeNoOffer, "your opponent has offered no %s", kind)
}
