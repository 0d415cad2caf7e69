package socket

import (
	"net/netip"
	"sync"
	"time"

	"tttd/protocol"
)

// A Set has a server's open sockets, which [http.Server.Shutdown] knows nothing of. Every exported field must be set.
type Set struct {
	Most int
	// A peer is pinged every PingEvery, and has PongWithin to answer. It is dropped once it has been silent for both.
	JoinWithin, PingEvery, PongWithin time.Duration
	// NewFrameLimit returns what one connection asks before each frame that it has read.
	NewFrameLimit func() (spend func() error)
	// Connect may refuse an address another socket. Disconnect follows each one that it has allowed.
	Connect    func(netip.Addr) error
	Disconnect func(netip.Addr)
	// NoteRefusal returns what a client may see of an error.
	NoteRefusal func(error) *protocol.Error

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

func (set *Set) admit(c *Conn) error {
	set.mu.Lock()
	defer set.mu.Unlock()
	switch {
	case set.closed:
		return protocol.Errorf(protocol.CodeUnavailable, "the server is stopping")
	case len(set.open) >= set.Most:
		return protocol.Errorf(protocol.CodeFull, "the server has all the connections that it can take")
	}
	if err := set.Connect(c.Address); err != nil {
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
	set.Disconnect(c.Address)
	set.mu.Lock()
	defer set.mu.Unlock()
	delete(set.open, c)
	set.running.Done()
}

// Close closes every socket with 1012 after its queued frames, and waits for them to end.
func (set *Set) Close() {
	set.mu.Lock()
	set.closed = true
	for c := range set.open {
		c.Close(protocol.CloseRestart)
	}
	set.mu.Unlock()
	set.running.Wait()
}
