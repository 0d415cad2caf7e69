package api

import (
	"net/http"

	"tttd/protocol"
)

func (s *Server) lobby(w http.ResponseWriter, r *http.Request) error {
	view, err := s.Lobby.View(r.Context())
	return writeResult(w, view, err)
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
