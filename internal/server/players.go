package server

import (
	"cmp"
	"net/http"

	"github.com/google/uuid"

	"tttd/internal/rating"
	"tttd/protocol"
)

func (s *Server) findLeaderboard(r *http.Request, limit int) (protocol.Leaderboard, error) {
	variant := protocol.Variant(r.URL.Query().Get("variant"))
	if variant != "" {
		var err error
		variant, err = protocol.ParseVariant(string(variant))
		if err != nil {
			return protocol.Leaderboard{}, err
		}
	}
	return rating.Leaderboard(r.Context(), s.Store, variant, limit)
}

func (s *Server) leaderboard(w http.ResponseWriter, r *http.Request) error {
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	board, err := s.findLeaderboard(r, size)
	return writeResult(w, board, err)
}

func (s *Server) profile(w http.ResponseWriter, r *http.Request) error {
	player, err := pathID(r, "player")
	if err != nil {
		return err
	}
	profile, err := s.Store.Profile(r.Context(), player)
	return writeResult(w, profile, err)
}

func (s *Server) playerGames(w http.ResponseWriter, r *http.Request) error {
	player, err := pathID(r, "player")
	if err != nil {
		return err
	}
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	before, err := uuid.Parse(cmp.Or(r.URL.Query().Get("after"), uuid.Max.String()))
	if err != nil {
		return errBadCursor
	}
	games, err := s.Store.GamesOfPlayer(r.Context(), player, before.String(), size+1)
	games, next := cutPage(games, size, func(g protocol.Game) string { return g.GameID })
	return writeResult(w, protocol.GameList{Games: games, Next: next}, err)
}
