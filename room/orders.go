package room

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tttd/protocol"
)

// An OrderKind is something that no socket can ask of a room.
type OrderKind string

// The orders, with the fields that each reads.
const (
	// OrderMatch holds the free seat of a rated room for Player. It fails with
	// full unless somebody else is waiting there, is on their way, or has the seat of Mark.
	OrderMatch OrderKind = "match"
	// OrderStopHolding frees the seat of Mark, if it is held for somebody who has not come.
	OrderStopHolding OrderKind = "stop_holding"
	// OrderNextGame follows a finished game with another, on Clock and of Variant if those are set.
	OrderNextGame OrderKind = "next_game"
	// OrderStopSeeking frees Player's seat in a quick match that has not begun.
	OrderStopSeeking OrderKind = "stop_seeking"
	// OrderPause keeps a game that has not begun from beginning, and lifts the limit on a move. OrderResume sets that to MoveMS.
	OrderPause  OrderKind = "pause"
	OrderResume OrderKind = "resume"
	// OrderAward ends the game for Reason, in favour of Mark, which may be nobody.
	OrderAward OrderKind = "award"
	// OrderReseat gives the seat of Mark to Player.
	OrderReseat OrderKind = "reseat"
	// OrderRemove closes Player's connections and, outside a tournament, empties their seat.
	OrderRemove OrderKind = "remove"
	// OrderLookUp asks [Config.LookUpNames] again, and [Config.Speaker] about Player if that is set.
	OrderLookUp OrderKind = "look_up"
	// OrderErase forgets what Player has said, and closes their connections. If StandIn is set, it takes
	// their place in a game that this ends and in a tournament's seat, and any other seat is emptied.
	OrderErase OrderKind = "erase"
	// OrderWelcome welcomes every connection again, as after a change in [Config.ChatAllowed].
	OrderWelcome OrderKind = "welcome"
	// OrderClose ends the room for good. Its games stay on record.
	OrderClose OrderKind = "close"
)

// An Order comes from the server's own side: a host, a lobby or a tournament.
type Order struct {
	Kind OrderKind `json:"kind"`
	// Seq, if set, must be the room's, or the order is stale. That makes a repeat harmless.
	Seq     *int64                `json:"seq,omitempty"`
	Mark    protocol.Mark         `json:"mark,omitempty"`
	Reason  protocol.Reason       `json:"reason,omitempty"`
	Player  protocol.Player       `json:"player,omitzero"`
	Clock   *protocol.TimeControl `json:"clock,omitempty"`
	Variant protocol.Variant      `json:"variant,omitempty"`
	MoveMS  int64                 `json:"move_ms,omitempty"`
	StandIn protocol.Player       `json:"stand_in,omitzero"`
}

var (
	errRemoved error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "removed", Message: "the host has removed you"}
	errErased  error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "erased", Message: "this player has been erased"}
	errClosed        = fmt.Errorf("%w: %w", &protocol.Error{Code: protocol.CodeRoomNotFound, Reason: "closed", Message: "this room has been closed"}, ErrNotFound)
)

// onTheWay is how long somebody may take from asking for a match to opening its room.
const onTheWay = 10 * time.Second

// Order carries out an order. It refuses one that lacks a field that it reads.
func (g *Registry) Order(ctx context.Context, code string, order Order) error {
	if err := order.check(); err != nil {
		return err
	}
	return g.call(ctx, code, func(r *room) error {
		if order.Kind == OrderLookUp {
			return r.lookUp(order.Player.Player)
		}
		err := r.change(func(d *draft) error {
			return d.obey(order, r.observePresence(d.now), r.wantsSeat(order.Player.Player))
		})
		if err != nil {
			return err
		}
		if order.Kind == OrderErase {
			r.forgetLinesOf(order.Player.Player)
		}
		for _, s := range r.all() {
			r.tellOfOrder(s, order)
		}
		if order.Kind == OrderErase || order.Kind == OrderRemove {
			r.dropVote(order.Player.Player)
			err = r.showTableAfresh()
		}
		r.stopped = r.state.Closed
		r.announcePresence(r.now())
		return err
	})
}

func (o Order) check() error {
	needsPlayer := slices.Contains([]OrderKind{OrderMatch, OrderStopSeeking, OrderReseat, OrderRemove, OrderErase}, o.Kind)
	needsMark := o.Kind == OrderReseat || o.Kind == OrderStopHolding
	switch {
	case needsPlayer && o.Player.Player == "":
		return protocol.Errorf(protocol.CodeBadRequest, "the order %s needs a player", o.Kind)
	case (o.Mark != "" || needsMark) && o.Mark.Other() == "":
		return protocol.Errorf(protocol.CodeBadRequest, "an order's mark must be O or X")
	case o.Kind == OrderAward && o.Reason == "":
		return protocol.Errorf(protocol.CodeBadRequest, "an award needs a reason")
	}
	_, err := protocol.Options{Clock: o.Clock}.Normalize()
	return err
}

// tellOfOrder does what an order means for one connection.
func (r *room) tellOfOrder(s *Session, order Order) {
	switch concerned := s.player == order.Player.Player; {
	case order.Kind == OrderWelcome:
		r.welcome(s)
	case order.Kind == OrderClose:
		s.peer.Send(protocol.Reply("", errClosed))
		r.dismiss(s, protocol.CloseNotFound)
	case order.Kind == OrderRemove && concerned:
		s.peer.Send(protocol.Reply("", errRemoved))
		r.dismiss(s, protocol.CloseRemoved)
	case order.Kind == OrderErase && concerned:
		s.peer.Send(protocol.Reply("", errErased))
		r.dismiss(s, protocol.CloseRemoved)
	}
}

func (r *room) wantsSeat(player string) bool {
	return slices.ContainsFunc(r.all(), func(s *Session) bool { return s.player == player && !s.watching })
}

func (d *draft) obey(order Order, here presence, playerIsHere bool) error {
	if order.Seq != nil && *order.Seq != d.Seq-1 {
		return errStale
	}
	if (order.Kind == OrderRemove || order.Kind == OrderErase) && d.leaveQueue(order.Player.Player) {
		return nil
	}
	held := d.marksOf(order.Player.Player)
	switch order.Kind {
	case OrderMatch:
		if len(held) > 0 || !d.Options.Rated || d.Played || !d.somebodyWaits(here, order.Mark) {
			return protocol.Errorf(protocol.CodeFull, "nobody is waiting in this room")
		}
		return d.hold(order.Player)
	case OrderStopHolding:
		if !d.Awaited.Of(order.Mark) || d.Tournament != "" {
			return errAlreadyDone
		}
		d.vacate(order.Mark)
	case OrderNextGame:
		if d.Game.Result == nil {
			return errStale
		}
		options, err := d.Options.With(protocol.GameChange{Variant: order.Variant, Clock: order.Clock})
		if err != nil {
			return err
		}
		d.Options = options
		return d.nextGame("", nil)
	case OrderPause, OrderResume:
		paused := order.Kind == OrderPause && d.Status() == protocol.StatusWaiting
		if d.Paused == paused && d.MoveMS == order.MoveMS {
			return errAlreadyDone
		}
		d.Paused, d.MoveMS = paused, order.MoveMS
	case OrderStopSeeking:
		if len(held) == 0 || !d.seeksMatch() {
			return errAlreadyDone
		}
		d.vacate(held[0])
	case OrderAward:
		return d.award(order.Mark, order.Reason)
	case OrderReseat:
		d.substitute(order.Mark, order.Player)
		d.Offer = nil
		d.Awaited = d.Awaited.With(order.Mark, d.Awaited.Of(order.Mark) && !playerIsHere)
	case OrderRemove:
		if len(held) == 0 || d.Tournament != "" {
			return errAlreadyDone
		}
		d.unseat(order.Player.Player, protocol.ReasonRemoved)
	case OrderErase:
		return d.erase(held, order.StandIn)
	case OrderWelcome:
		return errAlreadyDone
	case OrderClose:
		d.Closed = true
		if d.Game.Result == nil {
			d.endGame()
		}
	default:
		return protocol.Errorf(protocol.CodeUnknownType, "there is no order %q", order.Kind)
	}
	return nil
}

func (d *draft) award(winner protocol.Mark, reason protocol.Reason) error {
	switch {
	case d.Game.Result != nil:
		return errAlreadyDone
	case reason == protocol.ReasonAbandoned && d.Status() == protocol.StatusWaiting:
		d.finishLate(winner, reason, protocol.DeadlineToStart)
	default:
		d.finish(winner, reason)
	}
	return nil
}

func (d *draft) erase(held []protocol.Mark, standIn protocol.Player) error {
	if len(held) == 0 || standIn.Player == "" {
		return errAlreadyDone
	}
	for _, mark := range held {
		d.substitute(mark, standIn)
	}
	if d.Tournament == "" {
		d.unseat(standIn.Player, protocol.ReasonRemoved)
	}
	return nil
}

func (d *draft) somebodyWaits(here presence, vouchedFor protocol.Mark) bool {
	if vouchedFor != "" && d.Seats.Of(vouchedFor) != nil {
		return true
	}
	coming := (d.Awaited.O || d.Awaited.X) && d.date.Sub(time.UnixMilli(d.Game.StartedMS)) < onTheWay
	return here.online.O || here.online.X || coming
}
