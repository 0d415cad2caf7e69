package api

import (
	"unicode/utf8"

	"tttd/protocol"
	"tttd/room"
)

func (s *Server) hostView(r *request) (any, error) {
	view, err := s.Host.View(r.ctx)
	return protocol.HostView{
		Chat: view.Chat, Wall: view.Wall, GuestsListTournaments: view.GuestsListTournaments, GeneratedNames: view.GeneratedNames, ApproveNames: view.ApproveNames,
		Rooms: s.Lobby.Summaries(view.Rooms), Tournaments: view.Tournaments, Removed: view.Removed,
	}, err
}

func (s *Server) hostSettings(r *request, settings protocol.HostSettings) (any, error) {
	return nil, s.Host.Apply(r.ctx, settings)
}

func (s *Server) closeRoom(r *request) (any, error) {
	return nil, s.Host.Rooms.Order(r.ctx, r.code, room.Order{Kind: room.OrderClose})
}

func (s *Server) changePlayer(r *request, change protocol.PlayerChange) (any, error) {
	return nil, s.People.Moderate(r.ctx, r.player, change)
}

func (s *Server) erasePlayer(r *request) (any, error) { return nil, s.People.Erase(r.ctx, r.player) }

func (s *Server) linkPlayer(r *request) (any, error) { return s.linkTo(r, r.player) }

func (s *Server) searchPlayers(r *request) (any, error) {
	const maxSearchLength = 100
	if utf8.RuneCountInString(r.query("name")) > maxSearchLength {
		return nil, protocol.Errorf(protocol.CodeTooLong, `"name" has at most %d characters`, maxSearchLength)
	}
	found, err := s.People.Search(r.ctx, r.query("name"))
	return protocol.KnownPlayers{Players: found}, err
}
