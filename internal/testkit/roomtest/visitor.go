package roomtest

import (
	"cmp"
	"sync"
	"testing/synctest"

	"tttd/protocol"
	"tttd/room"
)

// A Visitor is one connection to the room under test. It is a [room.Peer] that keeps every frame
// that the room sends it.
type Visitor struct {
	*room.Session
	Table *Table

	mu     sync.Mutex
	Frames []any
	closed protocol.CloseCode
}

func (v *Visitor) SendState(frame []byte) { v.Send(frame) }

func (v *Visitor) Send(data []byte) {
	frame, err := protocol.DecodeFrame(data)
	if err != nil {
		panic(err)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.Frames = append(v.Frames, frame)
}

func (v *Visitor) Close(code protocol.CloseCode) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = code
}

// FramesOf waits until the room is idle, and returns the visitor's frames of type T, oldest first.
func FramesOf[T any](v *Visitor) (found []T) {
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, frame := range v.Frames {
		if frame, ok := frame.(*T); ok {
			found = append(found, *frame)
		}
	}
	return found
}

// State returns the latest state that the visitor has been sent.
func (v *Visitor) State() protocol.State {
	states := FramesOf[protocol.State](v)
	return states[len(states)-1]
}

// HeldMarks returns the marks that the visitor plays, by its latest welcome, joined in one string.
func (v *Visitor) HeldMarks() (marks string) {
	welcomes := FramesOf[protocol.Welcome](v)
	for _, mark := range welcomes[len(welcomes)-1].Marks {
		marks += string(mark)
	}
	return marks
}

// CloseCode returns the code with which the room closed the visitor, or zero if it has not.
func (v *Visitor) CloseCode() protocol.CloseCode {
	synctest.Wait()
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed
}

// Try sends a command and waits for the reply. It returns nil for an ack.
func (v *Visitor) Try(c protocol.Command) error {
	result := make(chan error, 1)
	v.Do(c, func(err error) { result <- err })
	return <-result
}

// Must sends a command, and ends the test if it is refused.
func (v *Visitor) Must(c protocol.Command) {
	v.Table.Helper()
	if err := v.Try(c); err != nil {
		v.Table.Fatalf("%s: %v", protocol.Encode(c), err)
	}
}

// Gets sends a command, and checks that the reply has the given error code ("" for an ack) and that
// the room's state has not changed.
func (v *Visitor) Gets(code protocol.Code, c protocol.Command) {
	v.Table.Helper()
	before := v.State().Seq
	if err := v.Try(c); protocol.CodeOf(err) != code || v.State().Seq != before {
		v.Table.Errorf("%s: got %v and seq %d, want %q and seq %d", protocol.Encode(c), err, v.State().Seq, code, before)
	}
}

// SawEnding checks the winner and the reason of the result in the visitor's latest state.
func (v *Visitor) SawEnding(winner protocol.Mark, reason protocol.Reason) {
	v.Table.Helper()
	if got := cmp.Or(v.State().Result, &protocol.Result{}); got.Winner != winner || got.Reason != reason {
		v.Table.Errorf("ended %q %q, want %q %q", got.Winner, got.Reason, winner, reason)
	}
}
