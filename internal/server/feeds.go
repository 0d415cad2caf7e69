package server

import (
	"net/http"
	"time"

	"tttd/internal/feed"
	"tttd/protocol"
)

// A follower is a socket that follows a feed.
type follower struct {
	*socket
	unfollow func()
}

func (s *Server) serveFeed(w http.ResponseWriter, r *http.Request, refusal error, topic feed.Topic, viewer feed.Viewer) error {
	return s.serveSocket(w, r, refusal, func(c *socket) frameHandler {
		f := &follower{socket: c}
		f.unfollow = s.feeds.Follow(topic, viewer, f)
		return f
	})
}

// Fail implements [feed.Follower].
func (f *follower) Fail(err error) { f.turnAway("", err) }

func (f *follower) handle(c protocol.Command) {
	if c.Type == protocol.CommandPing {
		f.pong(c.ID)
	} else {
		f.reply(c.ID, protocol.Errorf(protocol.CodeUnknownType, "this socket takes only ping"))
	}
}

func (f *follower) end() { f.unfollow() }

// A hostFollower is sent nothing until a join has shown the host's token, which must not be in an address.
type hostFollower struct {
	follower
	joinTimer *time.Timer
}

func (s *Server) hostScreen(w http.ResponseWriter, r *http.Request) error {
	return s.serveSocket(w, r, nil, func(c *socket) frameHandler {
		return &hostFollower{follower{socket: c}, c.expectJoin()}
	})
}

func (f *hostFollower) handle(c protocol.Command) {
	switch {
	case f.unfollow != nil:
		f.follower.handle(c)
	case c.Type != protocol.CommandJoin:
		f.reply(c.ID, errJoinFirst)
	case !f.server.Host.Is(c.Token):
		f.turnAway(c.ID, errNotHost)
		f.reply("", nil)
	default:
		f.joinTimer.Stop()
		f.unfollow = f.server.feeds.Follow(f.server.hostTopic(), feed.Viewer{}, f)
		f.reply(c.ID, nil)
	}
}

func (f *hostFollower) end() {
	f.joinTimer.Stop()
	if f.unfollow != nil {
		f.unfollow()
	}
}
