package server

import (
	"context"
	"net/http"
	"time"

	"tttd/internal/feed"
	"tttd/internal/player"
	"tttd/protocol"
)

// A personalSocket follows its player's topic once a join has said who that is.
type personalSocket struct {
	follower
	topicOf   func(player string) feed.Topic
	joinTimer *time.Timer
	visit     *player.Visit // nil until join
}

func (s *Server) servePersonal(w http.ResponseWriter, r *http.Request, topicOf func(player string) feed.Topic) error {
	return s.serveSocket(w, r, nil, func(c *socket) frameHandler {
		return &personalSocket{follower: follower{socket: c}, topicOf: topicOf, joinTimer: c.expectJoin()}
	})
}

func (s *Server) followMe(w http.ResponseWriter, r *http.Request) error {
	return s.servePersonal(w, r, s.meTopic)
}

func (s *Server) meScreen(w http.ResponseWriter, r *http.Request) error {
	code, _ := protocol.ParseShortCode(r.URL.Query().Get("room"))
	withLists := r.URL.Query().Has("lists")
	return s.servePersonal(w, r, func(id string) feed.Topic { return s.meScreenTopic(id, code, withLists) })
}

func (p *personalSocket) handle(c protocol.Command) {
	switch {
	case p.visit != nil:
		p.follower.handle(c)
	case c.Type != protocol.CommandJoin:
		p.reply(c.ID, errJoinFirst)
	default:
		p.answerJoin(c.ID, p.join(context.Background(), c), p.joinTimer)
	}
}

func (p *personalSocket) join(ctx context.Context, c protocol.Command) error {
	caller, err := p.server.People.Identify(ctx, c.Token)
	if err != nil {
		return err
	}
	if _, err := caller.NameForJoin(c); err != nil {
		return err
	}
	p.visit = p.server.People.Arrive(ctx, caller, "", p)
	p.unfollow = p.server.feeds.Follow(p.topicOf(caller.ID), feed.Viewer{}, p)
	return nil
}

func (p *personalSocket) end() {
	p.joinTimer.Stop()
	if p.visit != nil {
		p.unfollow()
		p.server.People.Leave(p.visit)
	}
}
