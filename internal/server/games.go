package server

import (
	"net/http"

	"tttd/protocol"
	"tttd/room"
)

func (s *Server) findGame(r *http.Request) (protocol.Game, error) {
	id, err := pathID(r, "game_id")
	if err != nil {
		return protocol.Game{}, err
	}
	return s.Store.Game(r.Context(), id)
}

func (s *Server) game(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	itsRoom, err := s.Store.Rooms(r.Context(), []string{game.Room})
	if err != nil {
		return err
	}
	games, tournament := []protocol.Game{game}, ""
	if len(itsRoom) > 0 {
		tournament = itsRoom[0].Tournament
	}
	err = s.People.NameGamesOfRoom(r.Context(), tournament, games)
	return writeResult(w, games[0], err)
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
