package testbed

import (
	"strings"
	"sync"

	"tttd/internal/people/player"
	"tttd/protocol"
	"tttd/room"
)

// Token returns a valid token that is always the same for a name.
func Token(name string) string { return name + strings.Repeat("-", 22) }

// ID returns the player id that belongs to the [Token] of a name.
func ID(name string) string { return Must(protocol.PlayerID(Token(name))) }

// Caller returns a [player.Caller] with only its id set.
func Caller(id string) (caller player.Caller) {
	caller.ID = id
	return caller
}

// A Visitor stands in for a player's socket: either a connection to a room, or the personal socket,
// in which case Session is nil. [Bed.Join] makes it.
type Visitor struct {
	*room.Session
	people *player.People
	visit  *player.Visit

	mu       sync.Mutex
	welcomes int
	closed   protocol.CloseCode
}

// Join connects the named player to a room, where they take a seat if one is free. With an empty
// code, it opens the player's personal socket instead.
func (b *Bed) Join(code, name string) *Visitor {
	b.Helper()
	v := &Visitor{people: b.People}
	caller, err := b.People.Identify(b.Context(), Token(name))
	b.OK(err)
	if code != "" {
		v.Session, err = b.Registry.Join(b.Context(), code, room.Guest{Token: Token(name), Player: caller.ID, Name: name, Peer: v})
		b.OK(err)
	}
	v.visit = b.People.Arrive(b.Context(), caller, player.Place{Room: code}, v)
	return v
}

// Leave closes the connection.
func (v *Visitor) Leave() {
	v.people.Leave(v.visit)
	if v.Session != nil {
		v.Session.Leave()
	}
}

// Dismiss implements [player.Socket].
func (v *Visitor) Dismiss(refusal error) {
	if refusal == nil {
		v.Close(protocol.CloseRestart)
	} else {
		v.Close(protocol.CloseRemoved)
	}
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

// Closed returns the code with which the visitor was closed or dismissed, or zero if it was not.
func (v *Visitor) Closed() protocol.CloseCode {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.closed
}
