package api

// The API's sockets that follow one topic each.

import (
	"context"
	"net/http"
	"time"

	"tttd/internal/live"
	"tttd/internal/player"
	"tttd/internal/socket"
	"tttd/internal/store"
	"tttd/internal/wall"
	"tttd/protocol"
)

// A follower is such a socket.
type follower struct {
	*socket.Conn
	unfollow func()
}

func (s *Server) serveFeed(find func(*http.Request) (live.Topic, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		topic, refusal := find(r)
		return s.serveSocket(w, r, refusal, func(c *socket.Conn) socket.Handler {
			f := &follower{Conn: c}
			f.unfollow = s.feeds.Follow(topic, live.Viewer{}, f)
			return f
		})
	}
}

func (s *Server) findLobbyFeed(*http.Request) (live.Topic, error) { return s.lobbyTopic(), nil }

func (s *Server) findWallFeed(r *http.Request) (live.Topic, error) {
	code, err := s.tournamentInQuery(r)
	return wall.Source{Lobby: s.Lobby}.Topic(code), err
}

func (s *Server) findTournamentFeed(r *http.Request) (live.Topic, error) {
	code, err := s.findTournament(r, r.PathValue("code"))
	return s.tournamentTopic(code), err
}

// findTournament returns the code that somebody typed, if there is such a tournament.
func (s *Server) findTournament(r *http.Request, typed string) (code string, err error) {
	err = s.lookUp(r, typed, store.ErrNoTournament, s.tournamentIsOpenTo, func(parsed string) error {
		code = parsed
		return s.Tournaments.Find(r.Context(), code)
	})
	return code, err
}

// tournamentInQuery returns "" if none is asked for.
func (s *Server) tournamentInQuery(r *http.Request) (code string, err error) {
	if typed := r.URL.Query().Get("tournament"); typed != "" {
		return s.findTournament(r, typed)
	}
	return "", nil
}

// Fail implements [live.Follower].
func (f *follower) Fail(err error) { f.TurnAway("", err) }

func (f *follower) Handle(c protocol.Command) {
	if c.Type == protocol.CommandPing {
		f.Pong(c.ID)
	} else {
		f.Reply(c.ID, protocol.Errorf(protocol.CodeUnknownType, "this socket takes only ping"))
	}
}

func (f *follower) End() { f.unfollow() }

// A personalSocket follows its player's topic once a join has said who that is.
type personalSocket struct {
	follower
	server    *Server
	joinTimer *time.Timer
	visit     *player.Visit // nil until join
}

func (s *Server) followMe(w http.ResponseWriter, r *http.Request) error {
	return s.serveSocket(w, r, nil, func(c *socket.Conn) socket.Handler {
		return &personalSocket{follower: follower{Conn: c}, server: s, joinTimer: c.ExpectJoin()}
	})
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
	p.visit = p.server.People.Arrive(ctx, caller, "", p)
	p.unfollow = p.server.feeds.Follow(p.server.meTopic(caller.ID), live.Viewer{}, p)
	return nil
}

func (p *personalSocket) End() {
	p.joinTimer.Stop()
	if p.visit != nil {
		p.unfollow()
		p.server.People.Leave(p.visit)
	}
}
