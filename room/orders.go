package room

import (
	"context"
	"fmt"

	"tttd/protocol"
)

// An OrderKind says what an [Order] asks for. A [Mode] may define further kinds.
type OrderKind string

// The kinds of [Order], or request from the server itself, that every room takes. Each comment
// names the fields of Order that are read.
const (
	// OrderWake only brings the room into memory.
	OrderWake OrderKind = "wake"
	// OrderRemove empties Player's seat.
	OrderRemove OrderKind = "remove"
	// OrderErase is for a player whose data is being deleted. It gives Player's seat and score to
	// the anonymous id StandIn, and then empties the seat. If that ends the game, the game's record
	// names StandIn. With no StandIn, the seat is kept.
	OrderErase OrderKind = "erase"
	// OrderClose ends the room for good. Its games stay on record.
	OrderClose OrderKind = "close"
)

// An Order is a change that the server itself asks of a room, with [Registry.Order]. No client can
// send an order. A plain room reads only Kind, Seq, Player and StandIn; the other fields are for
// modes.
type Order struct {
	Kind OrderKind `json:"kind"`
	// Seq, if set, must equal the room's [Record.Seq], or the order fails with [ErrStale]. That
	// makes it harmless to send an order twice.
	Seq     *int64              `json:"seq,omitempty"`
	Mark    protocol.Mark       `json:"mark,omitempty"`
	Reason  protocol.Reason     `json:"reason,omitempty"`
	Player  protocol.Player     `json:"player,omitzero"`
	StandIn string              `json:"stand_in,omitempty"`
	Change  protocol.GameChange `json:"change,omitzero"`
	Opening []int               `json:"opening,omitempty"`
	MS      int64               `json:"ms,omitempty"`
}

var errClosed = fmt.Errorf("%w: %w", &protocol.Error{Code: protocol.CodeRoomNotFound, Reason: "closed", Message: "this room has been closed"}, ErrNotFound)

// Order has a room carry out a change that the server itself asks for, and waits until it is
// stored. It fails with [ErrNotFound] if the room does not exist or is closed, with [ErrStale], or
// with the mode's refusal.
func (g *Registry) Order(ctx context.Context, code string, order Order) error {
	return g.call(ctx, code, func(r *Room) error { return r.obey(order) })
}

func (r *Room) obey(order Order) error {
	err := r.Change(func(d *Draft) error {
		if order.Seq != nil && *order.Seq != r.state.Seq {
			return ErrStale
		}
		return r.mode.Obey(d, order)
	})
	if err == nil && r.state.Closed {
		r.Broadcast(protocol.Reply("", errClosed))
		r.closeSessions(protocol.CloseNotFound)
		r.stopped = true
	}
	return err
}

// Obey applies the server's own request to the draft, by the rules of a room with no mode. It
// returns [ErrNoChange] if there is nothing to do, and fails with unknown_type for a kind of order
// that this package does not define.
func (d *Draft) Obey(order Order) error {
	player := order.Player.Player
	switch order.Kind {
	case OrderWake:
		return ErrNoChange
	case OrderRemove:
		return d.unseat(player, protocol.ReasonRemoved)
	case OrderErase:
		if err := d.Replace(player, order.StandIn); err != nil {
			return err
		}
		return d.unseat(order.StandIn, protocol.ReasonRemoved)
	case OrderClose:
		d.Closed, d.Unseen = true, protocol.Sides[bool]{}
		if d.Game.Result == nil {
			d.endGame()
		}
		return nil
	}
	return protocol.Errorf(protocol.CodeUnknownType, "this room takes no order %q", order.Kind)
}
