// Package challenge is the mode of a room in which one player has challenged a rival, and both
// seats are held. Once both players have come, the room becomes a plain room.
package challenge

import (
	"tttd/protocol"
	"tttd/room"
)

// Name is this mode's name in [room.Record.Mode].
const Name = "challenge"

// CallOff asks a challenge's room to close, unless the challenged player has come. If the order's
// Player is that player, the challenger is told that the challenge was declined.
const CallOff room.OrderKind = "call_off"

// state is the mode's part of the record: the ids of the challenger and the rival.
type state struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Setup returns the setup of a room for a challenge. from is the challenger's id, and to is the id
// of the player who is challenged. A seat is held for each of them.
func Setup(options protocol.Options, from, to string) room.Setup {
	return room.Setup{Options: options, Held: []protocol.Player{{Player: from}, {Player: to}}, Mode: Name, ModeState: state{from, to}}
}

// IsOpen reports whether a room is a challenge that waits for the rival's answer.
func IsOpen(r room.Record) bool { return Of(r, room.ModeState[state](r).To) != "" }

// Of returns the challenger's id if a room is a challenge that waits for this player's answer, and
// otherwise "".
func Of(r room.Record, player string) string {
	if r.Mode != Name || r.Closed {
		return ""
	}
	pair, held := room.ModeState[state](r), r.MarksOf(player)
	if pair.To != player || len(held) == 0 || !r.Awaited.Of(held[0]) || len(r.MarksOf(pair.From)) == 0 {
		return ""
	}
	return pair.From
}

type mode struct {
	room.Plain
	room *room.Room
}

// New returns the mode for one room.
func New(r *room.Room) room.Mode { return mode{room: r} }

var errSeatsKept = protocol.Errorf(protocol.CodeForbidden, "the seats are kept for the two until both have come, or the challenge is called off")

func (mode) Forbid(_ *room.Record, action protocol.Action) error {
	if action == protocol.ActionFreeSeat || action == protocol.ActionStand {
		return errSeatsKept
	}
	return nil
}

// Decide turns the room into a plain room once both players have come.
func (mode) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	err := d.Decide(from, c)
	if !d.Awaited.O && !d.Awaited.X {
		d.Mode, d.ModeState = "", nil
	}
	return err
}

func (mode) Obey(d *room.Draft, order room.Order) error {
	if order.Kind != CallOff {
		return d.Obey(order)
	}
	if !IsOpen(d.Record) {
		return room.ErrNoChange
	}
	if err := d.Obey(room.Order{Kind: room.OrderClose}); err != nil {
		return err
	}
	d.Ended = nil // there was no game for anybody's history
	if pair := room.ModeState[state](d.Record); order.Player.Player == pair.To {
		d.Unseen = d.Unseen.With(d.MarksOf(pair.From)[0], true)
	}
	return nil
}

// Show marks the frame as an open challenge. It does so in a closed room's last frame too, so that
// a page can tell why the room closed.
func (m mode) Show(frame *protocol.State) {
	r := m.room.Record()
	r.Closed = false
	frame.Challenge = IsOpen(r)
}
