package room

import (
	"cmp"
	"context"

	"tttd/protocol"
)

// defaultToOwnNames lets a room that is used alone keep the names in its record.
func (c *Config) defaultToOwnNames() {
	if c.LookUpNames == nil {
		c.LookUpNames = func(r Record) (protocol.Sides[*protocol.Player], error) { return r.Seats, nil }
	}
	if c.NamesOf == nil {
		c.NamesOf = func([]string) (map[string]string, error) { return nil, nil }
	}
	if c.KeepName == nil {
		c.KeepName = func(protocol.Player) error { return nil }
	}
	if c.Speaker == nil {
		c.Speaker = func(string) (string, bool) { return "", false }
	}
}

// lookUp runs in turn with the room's own renames, so it cannot bring back a name that one of them has replaced.
func (r *room) lookUp(speaker string) error {
	err := r.change(func(d *draft) error {
		seats, err := r.registry.config.LookUpNames(d.Record)
		if err != nil {
			return err
		}
		if nameOf(seats.O) == nameOf(d.Seats.O) && nameOf(seats.X) == nameOf(d.Seats.X) {
			return errAlreadyDone
		}
		d.Seats = seats
		return nil
	})
	if err == nil && speaker != "" {
		name, hidden := r.registry.config.Speaker(speaker)
		r.tellOfSpeaker(speaker, name, hidden)
	}
	return cmp.Or(err, r.showTableAfresh())
}

func nameOf(seat *protocol.Player) string {
	if seat == nil {
		return ""
	}
	return seat.Name
}

// SetName gives a clean name to a session that has no seat, as when its player has changed theirs elsewhere.
func (s *Session) SetName(name string) {
	s.room.post(context.Background(), func() {
		if len(s.marks) == 0 {
			s.name = name
			s.room.showName(s)
		}
	})
}
