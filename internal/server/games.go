package server

import (
	"net/http"

	"github.com/google/uuid"

	"tttd/protocol"
	"tttd/room"
)

// pathID returns the UUID in a request's path, in the spelling that is stored.
func pathID(r *http.Request, name string) (string, error) {
	id, err := uuid.Parse(r.PathValue(name))
	if err != nil {
		return "", protocol.Errorf(protocol.CodeNotFound, "%s must be a UUID", name)
	}
	return id.String(), nil
}

func (s *Server) findGame(r *http.Request) (protocol.Game, error) {
	id, err := pathID(r, "game_id")
	if err != nil {
		return protocol.Game{}, err
	}
	return s.Store.Game(r.Context(), id)
}

func (s *Server) game(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	return writeResult(w, game, err)
}

func (s *Server) gamePositions(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	_, positions, err := room.Replay(game)
	return writeResult(w, protocol.Positions{Positions: positions}, err)
}

func (s *Server) gameAnalysis(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	analysis, err := s.Analyst.Analyse(r.Context(), game)
	return writeResult(w, analysis, err)
}
