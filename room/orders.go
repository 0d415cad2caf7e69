package room

import (
	"context"
	"fmt"

	"tttd/protocol"
)

// An OrderKind is something that no socket can ask of a room. A [Mode] may have more.
type OrderKind string

// The orders, with the fields that each reads.
const (
	// OrderWake only brings the room into memory.
	OrderWake OrderKind = "wake"
	// OrderRemove empties Player's seat.
	OrderRemove OrderKind = "remove"
	// OrderErase does so too, if StandIn is set. That takes their place in the score, and in a game that this ends.
	OrderErase OrderKind = "erase"
	// OrderClose ends the room for good. Its games stay on record.
	OrderClose OrderKind = "close"
)

// An Order comes from the server's own side. The room itself reads only Kind, Seq, Player and StandIn: the rest is for modes.
type Order struct {
	Kind OrderKind `json:"kind"`
	// Seq, if set, must be the room's, or the order is stale. That makes a repeat harmless.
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

// Order carries out an order.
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

// Obey applies one of the room's own orders, or says why not.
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
