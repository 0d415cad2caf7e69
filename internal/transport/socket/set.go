package socket

import (
	"log/slog"
	"sync"

	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// A Set accepts a server's websockets and tracks the open ones, as [http.Server.Shutdown] knows
// nothing of them. Set every exported field before the first [Set.Accept].
type Set struct {
	Limits *limit.Addresses
	// NoteRefusal is called for each error that is sent to a client, and returns the form of it
	// that the client may see.
	NoteRefusal func(error) *protocol.Error
	Logger      *slog.Logger

	mu      sync.Mutex
	open    map[*Conn]struct{}
	closed  bool
	running sync.WaitGroup
}

// Len counts the open sockets.
func (set *Set) Len() int {
	set.mu.Lock()
	defer set.mu.Unlock()
	return len(set.open)
}

// admit adds a socket to the set, unless the server is stopping or a limit on connections is
// reached.
func (set *Set) admit(c *Conn) error {
	set.mu.Lock()
	defer set.mu.Unlock()
	switch {
	case set.closed:
		return protocol.Errorf(protocol.CodeUnavailable, "the server is stopping")
	case len(set.open) >= set.Limits.Connections:
		return protocol.Errorf(protocol.CodeFull, "the server has all the connections that it can take")
	}
	if err := set.Limits.Connect(c.Address); err != nil {
		return err
	}
	if set.open == nil {
		set.open = map[*Conn]struct{}{}
	}
	set.open[c] = struct{}{}
	set.running.Add(1)
	return nil
}

func (set *Set) release(c *Conn) {
	set.Limits.Disconnect(c.Address)
	set.mu.Lock()
	defer set.mu.Unlock()
	delete(set.open, c)
	set.running.Done()
}

// Close closes every socket with code 1012 (restart) after its queued frames, and waits for the
// sockets to end. Later sockets are refused.
func (set *Set) Close() {
	set.mu.Lock()
	set.closed = true
	for c := range set.open {
		c.Close(protocol.CloseRestart)
	}
	set.mu.Unlock()
	set.running.Wait()
}
