package server

import (
	"sync"

	"tttd/protocol"
)

// A socketSet has the open sockets, which [http.Server.Shutdown] knows nothing of.
type socketSet struct {
	mu      sync.Mutex
	open    map[*socket]struct{}
	closed  bool
	running sync.WaitGroup
}

func (set *socketSet) len() int {
	set.mu.Lock()
	defer set.mu.Unlock()
	return len(set.open)
}

func (s *Server) admit(c *socket) error {
	set := &s.sockets
	set.mu.Lock()
	defer set.mu.Unlock()
	switch {
	case set.closed:
		return protocol.Errorf(protocol.CodeUnavailable, "the server is stopping")
	case len(set.open) >= s.Limits.Connections:
		return protocol.Errorf(protocol.CodeFull, "the server has all the connections that it can take")
	}
	if err := s.addresses.connect(c.address); err != nil {
		return err
	}
	if set.open == nil {
		set.open = map[*socket]struct{}{}
	}
	set.open[c] = struct{}{}
	set.running.Add(1)
	return nil
}

func (s *Server) release(c *socket) {
	s.addresses.disconnect(c.address)
	s.sockets.mu.Lock()
	defer s.sockets.mu.Unlock()
	delete(s.sockets.open, c)
	s.sockets.running.Done()
}

// CloseSockets closes every socket with 1012 after its queued frames, and waits for them to end.
func (s *Server) CloseSockets() {
	set := &s.sockets
	set.mu.Lock()
	set.closed = true
	for c := range set.open {
		c.Close(protocol.CloseRestart)
	}
	set.mu.Unlock()
	set.running.Wait()
	s.feeds.Wait()
}
