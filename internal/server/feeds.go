package server

import (
	"bytes"
	"context"
	"net/http"
	"sync"
	"time"

	"tttd/protocol"
)

// A topic is something that sockets can follow, such as the lobby.
type topic struct {
	name  string
	every time.Duration
	read  func(context.Context) (frame any, err error)
}

// feeds reads each followed topic at intervals, however many follow it, and sends it when it has changed.
type feeds struct {
	mu      sync.Mutex
	byName  map[string]*feed
	running sync.WaitGroup
}

type feed struct {
	followers map[*socket]struct{}
	last      []byte
	stop      context.CancelFunc
}

// A following is the conversation between a socket and a feed.
type following struct {
	*socket
	name string
}

func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request, refusal error, t topic) error {
	return s.serveSocket(w, r, refusal, func(c *socket) conversation {
		s.feeds.follow(t, c)
		return following{c, t.name}
	})
}

func (f following) handle(c protocol.Command) {
	if c.Type == protocol.CommandPing {
		f.pong(c.ID)
	} else {
		f.reply(c.ID, protocol.Errorf(protocol.CodeUnknownType, "this socket takes only ping"))
	}
}

func (f following) end() { f.server.feeds.unfollow(f.name, f.socket) }

func (all *feeds) follow(t topic, c *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	f := all.byName[t.name]
	if f == nil {
		ctx, stop := context.WithCancel(context.Background())
		f = &feed{followers: map[*socket]struct{}{}, stop: stop}
		all.byName[t.name] = f
		all.running.Go(func() { all.run(ctx, t, f) })
	}
	if f.followers[c] = struct{}{}; f.last != nil {
		c.SendState(f.last)
	}
}

func (all *feeds) unfollow(name string, c *socket) {
	all.mu.Lock()
	defer all.mu.Unlock()
	f := all.byName[name]
	if delete(f.followers, c); len(f.followers) == 0 {
		f.stop()
		delete(all.byName, name)
	}
}

func (all *feeds) run(ctx context.Context, t topic, f *feed) {
	ticker := time.NewTicker(t.every)
	defer ticker.Stop()
	for {
		reading, cancel := context.WithTimeout(ctx, 5*time.Second)
		frame, err := t.read(reading)
		cancel()
		all.publish(f, protocol.Encode(frame), err)
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (all *feeds) publish(f *feed, frame []byte, err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if err == nil && bytes.Equal(frame, f.last) {
		return
	}
	if f.last = frame; err != nil {
		f.last = nil
	}
	for c := range f.followers {
		if err != nil {
			c.turnAway("", err)
		} else {
			c.SendState(frame)
		}
	}
}
