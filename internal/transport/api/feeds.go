package api

// This file has the public API's sockets that follow one topic each.

import (
	"context"
	"slices"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/socket"
	"tttd/internal/views/live"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// A follower is the handler of a socket that is sent one topic's frames, and takes only pings.
type follower struct {
	*socket.Conn
	unfollow func()
}

// feed returns the answer that opens a websocket, and has it follow a topic.
func (s *Server) feed(r *request, topic live.Topic) rawAnswer {
	return s.socket(r, func(c *socket.Conn) socket.Handler {
		f := &follower{Conn: c}
		f.unfollow = s.feeds.Follow(topic, live.Viewer{}, r.lane(), f)
		return f
	})
}

var lobbyEvents = hub.All(hub.ListedRoomChanged, hub.TournamentListChanged, hub.HostSettingsChanged)

func (s *Server) followLobby(r *request) (any, error) {
	return s.feed(r, live.Topic{
		Name: "lobby", Cost: gate.Heavy, Events: slices.Concat(lobbyEvents, hub.All(hub.ListedRoomMoved)), Pace: 100 * time.Millisecond, BytesPerSecond: 30_000,
		Read: live.ForAll(s.Lobby.View),
	}), nil
}

func (s *Server) followWall(r *request) (any, error) {
	code, err := s.tournamentInQuery(r)
	return s.feed(r, wall.Source{Lobby: s.Lobby}.Topic(code)), err
}

func (s *Server) followTournament(r *request) (any, error) {
	topic := s.tournamentTopic("tournament", r.code, tournament.More{}, func(t *screen.Tournament, _ live.Viewer) any { return t.Tournament })
	topic.Pace, topic.BytesPerSecond = live.AtOnce, 200_000
	// This feed calls a program to its match, so it must not wait at the gate.
	topic.Cost = gate.Light
	return s.feed(r, topic), s.Tournaments.Find(r.ctx, r.code)
}

// Fail implements [live.Follower]. It sends the error, and closes the socket.
func (f *follower) Fail(err error) { f.Reject("", err) }

func (f *follower) Handle(c protocol.Command) {
	if c.Type == protocol.CommandPing {
		f.Pong(c.ID)
	} else {
		f.Reply(c.ID, protocol.Errorf(protocol.CodeUnknownType, "this socket takes only ping"))
	}
}

func (f *follower) End() { f.unfollow() }

// A personalSocket is the handler of /api/v1/me/ws. Once a join has said who the player is, it
// follows that player's topic.
type personalSocket struct {
	follower
	server    *Server
	joinTimer *time.Timer
	visit     *player.Visit // nil until join
}

func (s *Server) followMe(r *request) (any, error) {
	return s.socket(r, func(c *socket.Conn) socket.Handler {
		return &personalSocket{follower: follower{Conn: c}, server: s, joinTimer: c.ExpectJoin()}
	}), nil
}

func (p *personalSocket) Handle(c protocol.Command) {
	switch {
	case p.visit != nil:
		p.follower.Handle(c)
	case c.Type != protocol.CommandJoin:
		p.Reply(c.ID, socket.ErrJoinFirst)
	default:
		p.AnswerJoin(c.ID, p.join(context.Background(), c), p.joinTimer)
	}
}

func (p *personalSocket) join(ctx context.Context, c protocol.Command) error {
	caller, err := p.server.People.Identify(ctx, c.Token)
	if err != nil {
		return err
	}
	p.visit = p.server.People.Arrive(ctx, caller, player.Place{}, p)
	p.unfollow = p.server.feeds.Follow(p.server.meTopic(caller.ID), live.Viewer{}, p.Address, p)
	return nil
}

func (p *personalSocket) End() {
	p.joinTimer.Stop()
	if p.visit != nil {
		p.unfollow()
		p.server.People.Leave(p.visit)
	}
}
