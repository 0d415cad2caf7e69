package api

import (
	"time"

	"tttd/internal/people/rating"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

func (s *Server) findLeaderboard(r *request, size int) (protocol.Leaderboard, error) {
	const maxHours = 7 * 24
	variant, err := protocol.ParseVariant(r.query("variant"))
	if r.noteParamErr(err); r.query("variant") == "" {
		variant = ""
	}
	return s.Lobby.Leaderboard(r.ctx, variant, time.Duration(r.number("hours", 0, maxHours))*time.Hour, size)
}

func (s *Server) leaderboard(r *request) (any, error) {
	hub.DependOn(r.ctx, hub.Pattern{Kind: hub.RatingsChanged})
	return s.findLeaderboard(r, r.pageSize())
}

func (s *Server) profile(r *request) (any, error) {
	hub.DependOn(r.ctx, hub.About(r.player, hub.NewsForPlayer, hub.NameChanged)...)
	ratings, err := s.Store.RatingsOf(r.ctx, r.player)
	if err != nil {
		return nil, err
	}
	if len(ratings) == 0 {
		return nil, protocol.Errorf(protocol.CodeNotFound, "this player has no rated games")
	}
	err = s.People.NameRatings(r.ctx, rating.MarkProvisional(ratings))
	return protocol.Profile{Player: r.player, Name: ratings[0].Name, Appearance: ratings[0].Appearance, Ratings: ratings}, err
}

func (s *Server) playerGames(r *request) (any, error) {
	hub.DependOn(r.ctx, hub.About(r.player, hub.NewsForPlayer)...)
	return s.history(r, r.player, s.Store.RatedGamesOf) // unrated games are private
}
