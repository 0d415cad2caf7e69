package server

import (
	"context"
	"net/http"
	"time"

	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
)

func (s *Server) lobby(w http.ResponseWriter, r *http.Request) error {
	view, err := s.Lobby.View(r.Context())
	return writeResult(w, view, err)
}

func (s *Server) lobbySocket(w http.ResponseWriter, r *http.Request) error {
	return s.serveFeed(w, r, nil, topic{"lobby", 500 * time.Millisecond, func(ctx context.Context) (any, error) { return s.Lobby.View(ctx) }})
}

func (s *Server) wallSocket(w http.ResponseWriter, r *http.Request) error {
	var code string
	var refusal error
	if typed := r.URL.Query().Get("tournament"); typed != "" {
		refusal = s.addresses.lookUp(s.clientAddress(r), typed, store.ErrNoTournament, func(parsed string) error {
			code = parsed
			_, err := s.Tournaments.Live(r.Context(), code)
			return err
		})
	}
	return s.serveFeed(w, r, refusal, topic{"wall " + code, 200 * time.Millisecond, func(ctx context.Context) (any, error) {
		wall, err := s.Lobby.Wall(ctx, code)
		if code == "" && protocol.CodeOf(err) == protocol.CodeNotFound {
			return s.Lobby.Wall(ctx, code) // the featured tournament was deleted just now
		}
		return wall, err
	}})
}

func (s *Server) quickMatch(w http.ResponseWriter, r *http.Request, caller tournament.Caller) error {
	options, err := s.readNewRoom(w, r)
	if err != nil {
		return err
	}
	code, err := s.Lobby.Match(r.Context(), caller.Player, options)
	return writeResult(w, s.invite(r, code), err)
}
