package api

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"tttd/internal/people/rival"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/contract"
	"tttd/internal/views/call"
	"tttd/protocol"
)

// challenge makes a room in which the caller challenges a rival. typed is the rival's id as the
// client sent it.
func (s *Server) challenge(r *request, typed string, options protocol.Options) (any, error) {
	invited, err := uuid.Parse(typed)
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadOptions, `"invite" must be a player's id`)
	}
	if err := s.identify(r, contract.Player); err != nil {
		return nil, err
	}
	code, err := s.Rivals.Challenge(r.ctx, r.caller.ID, invited.String(), options)
	return s.invite(r, code), err
}

func (s *Server) myRivals(r *request, agenda call.Agenda) (any, error) {
	before, err := uuid.Parse(cmp.Or(r.query("after"), uuid.Max.String()))
	if err != nil {
		return nil, errBadCursor
	}
	hub.DependOn(r.ctx, hub.About(r.caller.ID, hub.RivalsChanged)...)
	hidden, err := strconv.ParseBool(cmp.Or(strings.ToLower(r.query("hidden")), "false"))
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadRequest, `"hidden" must be true or false`)
	}
	return s.Rivals.List(r.ctx, r.caller.ID, agenda, rival.Page{Hidden: hidden, Before: before.String(), Size: r.pageSize()})
}

func (s *Server) myRival(r *request, agenda call.Agenda) (any, error) {
	hub.DependOn(r.ctx, hub.About(r.caller.ID, hub.RivalsChanged)...)
	return s.Rivals.One(r.ctx, r.caller.ID, agenda, r.player)
}

func (s *Server) gamesTogether(r *request) (any, error) {
	return s.history(r, r.caller.ID, func(ctx context.Context, player, before string, limit int) ([]protocol.Game, error) {
		return s.Store.GamesTogether(ctx, player, r.player, before, limit)
	})
}

func (s *Server) hideRival(r *request) (any, error) {
	return nil, s.Rivals.Hide(r.ctx, r.caller.ID, r.player)
}

func (s *Server) unhideRival(r *request) (any, error) {
	return nil, s.Rivals.Unhide(r.ctx, r.caller.ID, r.player)
}

func (s *Server) declineChallenge(r *request) (any, error) {
	return nil, s.Rivals.CallOff(r.ctx, r.caller.ID, r.player)
}
