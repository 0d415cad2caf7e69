package server

import (
	"net/http"

	"tttd/internal/feed"
	"tttd/internal/store"
	"tttd/protocol"
)

func (s *Server) lobby(w http.ResponseWriter, r *http.Request) error {
	view, err := s.Lobby.View(r.Context())
	return writeResult(w, view, err)
}

func (s *Server) followLobby(topic func() feed.Topic) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return s.serveFeed(w, r, nil, topic(), feed.Viewer{})
	}
}

func (s *Server) followWall(topic func(code string) feed.Topic) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var code string
		var refusal error
		if typed := r.URL.Query().Get("tournament"); typed != "" {
			refusal = s.lookUp(r, typed, store.ErrNoTournament, s.tournamentIsOpenTo, func(parsed string) error {
				code = parsed
				return s.Tournaments.Find(r.Context(), code)
			})
		}
		return s.serveFeed(w, r, refusal, topic(code), feed.Viewer{})
	}
}

func (s *Server) quickMatch(w http.ResponseWriter, r *http.Request) error {
	options, err := s.readNewRoom(w, r)
	if err != nil {
		return err
	}
	code, err := s.Lobby.QuickMatch(r.Context(), protocol.Player{Player: callerOf(r).ID}, options)
	return writeResult(w, s.invite(r, code), err)
}

func (s *Server) cancelSearch(w http.ResponseWriter, r *http.Request) error {
	return writeDone(w, s.Lobby.CancelSearch(r.Context(), callerOf(r).ID))
}
