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

func (s *Server) findNamedGame(r *http.Request) (protocol.Game, error) {
	game, err := s.findGame(r)
	if err != nil {
		return protocol.Game{}, err
	}
	itsRoom, err := s.Store.Rooms(r.Context(), []string{game.Room})
	if err != nil {
		return protocol.Game{}, err
	}
	games, tournament := []protocol.Game{game}, ""
	if len(itsRoom) > 0 {
		tournament = itsRoom[0].Tournament
	}
	err = s.People.NameGamesOfRoom(r.Context(), tournament, games)
	return games[0], err
}

func (s *Server) game(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findNamedGame(r)
	return writeResult(w, game, err)
}

func (s *Server) gamePositions(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	positions, views, err := room.Replay(game)
	answer := protocol.Positions{Positions: views}
	for _, p := range positions {
		if p.SmallBoards() != "" {
			answer.Legal = append(answer.Legal, p.Legal())
		}
	}
	return writeResult(w, answer, err)
}

func (s *Server) gameAnalysis(w http.ResponseWriter, r *http.Request) error {
	game, err := s.findGame(r)
	if err != nil {
		return err
	}
	analysis, err := s.Analyst.Analyse(r.Context(), game)
	return writeResult(w, analysis, err)
}
