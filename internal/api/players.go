package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/google/uuid"

	"tttd/internal/hub"
	"tttd/internal/rating"
	"tttd/protocol"
	"tttd/room"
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
	const mostHours = 7 * 24
	hours, err := numberParam(r, "hours", 0, mostHours)
	if err != nil {
		return protocol.Leaderboard{}, err
	}
	return s.Lobby.Leaderboard(r.Context(), variant, time.Duration(hours)*time.Hour, limit)
}

func (s *Server) leaderboard(w http.ResponseWriter, r *http.Request) error {
	hub.DependOn(r.Context(), hub.Pattern{Kind: hub.RatingsChanged})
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
	dependOnPlayer(r.Context(), player, hub.NewsForPlayer, hub.NameChanged)
	profile, err := s.Store.Profile(r.Context(), player)
	if err != nil {
		return err
	}
	err = s.People.NameRatings(r.Context(), rating.Marked(profile.Ratings))
	profile.Name = profile.Ratings[0].Name
	return writeResult(w, profile, err)
}

func (s *Server) playerGames(w http.ResponseWriter, r *http.Request) error {
	player, err := pathID(r, "player")
	if err != nil {
		return err
	}
	dependOnPlayer(r.Context(), player, hub.NewsForPlayer)
	return s.writeHistory(w, r, player, s.Store.RatedGamesOf) // unrated games are private
}

type history func(ctx context.Context, player, before string, limit int) ([]protocol.Game, error)

func (s *Server) writeHistory(w http.ResponseWriter, r *http.Request, player string, read history) error {
	size, err := pageSize(r)
	if err != nil {
		return err
	}
	before, err := uuid.Parse(cmp.Or(r.URL.Query().Get("after"), uuid.Max.String()))
	if err != nil {
		return errBadCursor
	}
	games, err := read(r.Context(), player, before.String(), size+1)
	if err != nil {
		return err
	}
	games, next := cutPage(games, size, func(g protocol.Game) string { return g.GameID })
	games = slices.DeleteFunc(games, func(g protocol.Game) bool { return g.Room == "" }) // it cannot be read
	err = errors.Join(s.hideUnlistedRooms(r, games), s.People.NameGames(r.Context(), room.Record{}, games))
	return writeResult(w, protocol.GameList{Games: games, Next: next}, err)
}
