package room

import (
	"encoding/json"
	"time"

	"tttd/protocol"
)

// A Mode adds rules to a room beyond two people playing, such as a queue or a vote. Each room in
// memory gets its own Mode value from [Config.NewMode], and calls it only on the room's goroutine.
// To write a mode, embed [Plain] and override the methods that differ.
type Mode interface {
	// Decide is given each command that may change the record, a join included. It may refuse the
	// command, carry it out on the draft, or pass it on to [Draft.Decide].
	Decide(d *Draft, from *Session, c protocol.Command) error
	// Forbid returns an error if this room does not allow its players the action. A player's
	// command for a forbidden action never reaches Decide, and state frames do not list the action.
	Forbid(r *Record, action protocol.Action) error
	// Obey is given each [Order], a request from the server itself. It may refuse the order, carry
	// it out on the draft, or pass it on to [Draft.Obey].
	Obey(d *Draft, order Order) error
	// FollowUp is called for every change after it has been decided and before it is stored, and
	// may add to the draft.
	FollowUp(d *Draft) error
	// Wait returns the countdown that should run while the room has this record, if any.
	Wait(r Record) Wait
	// Show adds the mode's fields to a state frame.
	Show(frame *protocol.State)
	// Greet adds the mode's fields to a welcome frame.
	Greet(welcome *protocol.Welcome)
	// SessionChanged is called when a connection has joined or left. s.Present tells which.
	SessionChanged(s *Session)
	// Committed is called when the room has loaded or stored its record, before the broadcast.
	// It is also called when an outage stops or restarts the clocks.
	Committed()
}

// Plain is the [Mode] of an ordinary room. It adds no rules, and other modes embed it.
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

// A Wait is a countdown after which the room acts by itself. State frames show it as due_ms. The
// zero Wait means no countdown. A Wait is not stored, so it starts afresh when the room reloads.
type Wait struct {
	// For identifies what is waited for, and may be any comparable value. The countdown keeps
	// running across changes while For stays equal, and starts again when For differs.
	For    any
	Length time.Duration
	// EvenIfEmpty keeps the room in memory until the time is up, even with nobody connected.
	EvenIfEmpty bool
	// Then makes the change that is due when the time is up.
	Then func(*Draft) error
}

// ModeState decodes what a mode has stored with [Draft.SetModeState]. It ignores errors, so state
// that is missing or is not JSON gives the zero T.
func ModeState[T any](r Record) (state T) {
	_ = json.Unmarshal(r.ModeState, &state)
	return state
}

// SetModeState stores the mode's own state in the record, as JSON. [ModeState] reads it back.
func (d *Draft) SetModeState(state any) { d.ModeState = protocol.Encode(state) }

// Record returns the room as it was last stored.
func (r *Room) Record() Record { return r.state.Record }

// Remind has the room's goroutine run call when [Room.Now] reaches at. It replaces any earlier
// reminder. A reminder does not keep an empty room in memory.
func (r *Room) Remind(at time.Time, call func()) { r.remindAt, r.reminder = at, call }

// Broadcast sends every session a frame other than a state. Spectators first get any state that was
// held back, so that frames arrive in order.
func (r *Room) Broadcast(frame []byte) {
	r.flushSpectators()
	for _, s := range r.Sessions() {
		s.Send(frame)
	}
}

// modeOf returns the mode for a record: the room's current mode, or a new value if the record names
// a different mode.
func (r *Room) modeOf(record Record) Mode {
	if r.mode != nil && record.Mode == r.state.Mode {
		return r.mode
	}
	if r.registry.config.NewMode == nil {
		return Plain{}
	}
	return r.registry.config.NewMode(record.Mode, r)
}

// endOf returns when a wait ends, or zero if w is no countdown. A countdown that is running already
// keeps its end.
func (r *Room) endOf(w Wait, now time.Time) time.Time {
	switch {
	case w.Then == nil:
		return time.Time{}
	case r.wait.Then != nil && w.For == r.wait.For:
		return r.waitEnds
	}
	return now.Add(w.Length)
}
