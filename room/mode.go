package room

import (
	"encoding/json"
	"time"

	"tttd/protocol"
)

// A Mode is what a room does beyond two people playing. Each room in memory has a value of its own, which is
// called only on that room's goroutine. Embed [Plain], and write the methods that differ.
type Mode interface {
	// Decide gets each command, a join included. It refuses it, carries it out, or hands it to [Draft.Decide].
	Decide(d *Draft, from *Session, c protocol.Command) error
	// Forbid returns the refusal of an action that this room does not allow its players, or nil.
	// Such a command never reaches Decide, and state frames leave the action out.
	Forbid(r *Record, action protocol.Action) error
	// Obey is the same for an order, and [Draft.Obey].
	Obey(d *Draft, order Order) error
	// FollowUp may add to any change, before it is stored.
	FollowUp(d *Draft) error
	// Wait says what the room does by itself if its players do nothing.
	Wait(r Record) Wait
	// Show and Greet add the mode's part of a frame.
	Show(frame *protocol.State)
	Greet(welcome *protocol.Welcome)
	// SessionChanged is called when a connection has joined or left. s.Present tells which.
	SessionChanged(s *Session)
	// Committed is called when the room has loaded or stored its record, before the broadcast.
	// It is also called when an outage stops or restarts the clocks.
	Committed()
}

// Plain is the mode that adds nothing.
type Plain struct{}

// Decide implements [Mode].
func (Plain) Decide(d *Draft, from *Session, c protocol.Command) error { return d.Decide(from, c) }

// Forbid implements [Mode].
func (Plain) Forbid(*Record, protocol.Action) error { return nil }

// Obey implements [Mode].
func (Plain) Obey(d *Draft, order Order) error { return d.Obey(order) }

// FollowUp implements [Mode].
func (Plain) FollowUp(*Draft) error { return nil }

// Wait implements [Mode].
func (Plain) Wait(Record) Wait { return Wait{} }

// Show implements [Mode].
func (Plain) Show(*protocol.State) {}

// Greet implements [Mode].
func (Plain) Greet(*protocol.Welcome) {}

// SessionChanged implements [Mode].
func (Plain) SessionChanged(*Session) {}

// Committed implements [Mode].
func (Plain) Committed() {}

// A Wait is a countdown, which everyone sees as due_ms. The zero Wait is none. It is not stored, so a reload starts it afresh.
type Wait struct {
	// For is any comparable value. The countdown starts again whenever it differs from the one before.
	For    any
	Length time.Duration
	// EvenIfEmpty keeps the room in memory until the time is up.
	EvenIfEmpty bool
	Then        func(*Draft) error
}

// ModeState returns the mode's part of a record. One that cannot be read counts as empty.
func ModeState[T any](r Record) (state T) {
	_ = json.Unmarshal(r.ModeState, &state)
	return state
}

// SetModeState replaces the mode's part of the record.
func (d *Draft) SetModeState(state any) { d.ModeState = protocol.Encode(state) }

// Record returns the room as it was last stored.
func (r *Room) Record() Record { return r.state.Record }

// Remind has the room call a function at a play time, in place of any earlier reminder. It does not keep an empty room in memory.
func (r *Room) Remind(at time.Time, call func()) { r.remindAt, r.reminder = at, call }

// Broadcast sends everyone a frame that is no state, after any state that they are still owed.
func (r *Room) Broadcast(frame []byte) {
	r.flushSpectators()
	for _, s := range r.Sessions() {
		s.Send(frame)
	}
}

// modeOf returns the room's present mode, unless a record calls for another.
func (r *Room) modeOf(record Record) Mode {
	if r.mode != nil && record.Mode == r.state.Mode {
		return r.mode
	}
	if r.registry.config.NewMode == nil {
		return Plain{}
	}
	return r.registry.config.NewMode(record.Mode, r)
}

// endOf returns when a wait ends, or zero for none. One that is running already keeps its end.
func (r *Room) endOf(w Wait, now time.Time) time.Time {
	switch {
	case w.Then == nil:
		return time.Time{}
	case r.wait.Then != nil && w.For == r.wait.For:
		return r.waitEnds
	}
	return now.Add(w.Length)
}
