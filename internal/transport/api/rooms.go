package api

import (
	"context"
	"math"
	"strconv"

	"tttd/internal/bots/bot"
	"tttd/internal/mode"
	"tttd/internal/transport/cluster"
	"tttd/protocol"
)

func (s *Server) createRoom(r *request, typed protocol.NewRoom) (any, error) {
	rival := typed.Invite
	typed.Invite = ""
	options, err := typed.Normalize()
	if err != nil {
		return nil, err
	}
	if err := s.prepareOpenings(r, options); err != nil {
		return nil, err
	}
	if rival != "" {
		return s.challenge(r, rival, options)
	}
	setup := mode.Setup(options)
	setup.Featured = r.caller.Host
	code, err := s.Rooms.Create(r.ctx, setup)
	return s.invite(r, code), err
}

func (s *Server) invite(r *request, code string) protocol.Invite {
	s.markKnown(r, code)
	return protocol.Invite{Room: code, URL: s.link(r, "r/"+code)}
}

func (s *Server) roomState(r *request) (any, error) {
	hop, err := s.locate(r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.ctx, 2*cluster.HopWithin)
	defer cancel()
	if hop != nil {
		return hop.Client.State(ctx, r.code)
	}
	return s.Rooms.State(ctx, r.code)
}

func (s *Server) hint(r *request) (any, error) {
	record, err := s.Store.Room(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	return bot.Hint(record)
}

func (s *Server) listRooms(r *request) (any, error) {
	records, next, err := s.Store.ListedRooms(r.ctx, r.codeAfter(), r.pageSize())
	if err != nil {
		return nil, err
	}
	err = s.People.NameRooms(r.ctx, records)
	return protocol.RoomList{Rooms: s.Lobby.Summaries(records), Next: next}, err
}

func (s *Server) roomGames(r *request) (any, error) {
	record, err := s.Store.Room(r.ctx, r.code)
	if err != nil {
		return nil, err
	}
	games, err := s.Store.GamesOfRoom(r.ctx, r.code, r.number("after", math.MaxInt32, math.MaxInt32), r.pageSize()+1)
	if err != nil {
		return nil, err
	}
	games, next := cutPage(games, r.pageSize(), func(g protocol.Game) string { return strconv.Itoa(g.Game) })
	return protocol.GameList{Games: games, Next: next}, s.People.NameGames(r.ctx, record, games)
}

func (s *Server) lobby(r *request) (any, error) { return s.Lobby.View(r.ctx) }

func (s *Server) quickMatch(r *request, typed protocol.Options) (any, error) {
	if options, err := typed.Normalize(); err == nil { // QuickMatch reports bad options
		if err := s.prepareOpenings(r, options); err != nil {
			return nil, err
		}
	}
	code, err := s.Lobby.QuickMatch(r.ctx, protocol.Player{Player: r.caller.ID}, typed)
	return s.invite(r, code), err
}

func (s *Server) cancelSearch(r *request) (any, error) {
	return nil, s.Lobby.CancelSearch(r.ctx, r.caller.ID, "")
}
