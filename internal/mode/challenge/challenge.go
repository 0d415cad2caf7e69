// Package challenge is the mode of a room in which one player waits for a rival. Once that rival has come, it is a plain room.
package challenge

import (
	"tttd/protocol"
	"tttd/room"
)

// Name is in the record of such a room.
const Name = "challenge"

// Decline frees the seat that is held for Player. It fails with conflict once they have come.
const Decline room.OrderKind = "decline"

type state struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Setup holds both seats.
func Setup(options protocol.Options, from, to string) room.Setup {
	return room.Setup{Options: options, Held: []protocol.Player{{Player: from}, {Player: to}}, Mode: Name, ModeState: state{from, to}}
}

// Of returns the challenger if a room waits for a player's answer, or else "".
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

func (mode) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	if c.Type == protocol.CommandFreeSeat {
		return protocol.Errorf(protocol.CodeForbidden, "the seats are kept for the two; leave yours to take the challenge back")
	}
	if err := d.Decide(from, c); err != nil {
		return err
	}
	switch {
	case len(d.MarksOf(room.ModeState[state](d.Record).From)) == 0:
		d.Mode, d.ModeState = "", nil
		return d.PassOver()
	case d.Status() != protocol.StatusWaiting:
		d.Mode, d.ModeState = "", nil
	}
	return nil
}

func (mode) Obey(d *room.Draft, order room.Order) error {
	if order.Kind != Decline {
		return d.Obey(order)
	}
	if Of(d.Record, order.Player.Player) == "" {
		return protocol.Errorf(protocol.CodeConflict, "that challenge is no longer open")
	}
	d.Vacate(d.MarksOf(order.Player.Player)[0])
	return nil
}

func (m mode) Show(frame *protocol.State) {
	frame.Challenge = "open"
	if r := m.room.Record(); len(r.MarksOf(room.ModeState[state](r).To)) == 0 {
		frame.Challenge = "declined"
	}
}
