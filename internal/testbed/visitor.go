package testbed

import (
	"strings"
	"sync"

	"tttd/protocol"
	"tttd/room"
)

// Token returns the token of a person in a test.
func Token(name string) string { return name + strings.Repeat("-", 22) }

// ID returns their player id.
func ID(name string) string { return Must(protocol.PlayerID(Token(name))) }

// A Visitor is a connection to a room.
type Visitor struct {
	*room.Session

	mu       sync.Mutex
	welcomes int
	closed   protocol.CloseCode
}

// Join connects a person to a room, where they take a seat if they can.
func (b *Bed) Join(code, name string) *Visitor {
	b.Helper()
	v := &Visitor{}
	var err error
	v.Session, err = b.Registry.Join(b.Context(), code, room.Guest{Token: Token(name), Name: name, Peer: v})
	b.OK(err)
	return v
}

// SendState implements [room.Peer].
func (v *Visitor) SendState([]byte) {}

// Send implements [room.Peer].
func (v *Visitor) Send(data []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if _, ok := Must(protocol.DecodeFrame(data)).(*protocol.Welcome); ok {
		v.welcomes++
	}
}

// Close implements [room.Peer].
func (v *Visitor) Close(code protocol.CloseCode) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = code
}

// Welcomes counts the times that the room has welcomed the visitor.
func (v *Visitor) Welcomes() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.welcomes
}

// Closed returns the code with which the room ended the visit, or zero.
func (v *Visitor) Closed() protocol.CloseCode {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed
}
