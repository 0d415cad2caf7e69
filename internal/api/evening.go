package api

// The host's evening, and what each guest takes home. These routes are for our own pages.

import (
	"context"
	"time"

	"tttd/internal/contract"
	"tttd/internal/hub"
	"tttd/internal/limit"
	"tttd/internal/live"
	"tttd/internal/screen"
	"tttd/internal/tournament"
	"tttd/internal/wall"
	"tttd/protocol"
)

func (s *Server) eveningRoutes() []route {
	return []route{
		{limit.Light, withBody(protocol.CodeBadOptions, s.beginEvening), contract.Route{Pattern: "POST /api/screens/evening", Needs: contract.Host}},
		{limit.Light, s.hostQR, contract.Route{Pattern: "GET /api/screens/host-qr", Needs: contract.Host}},
		{limit.Light, withBody(protocol.CodeBadRequest, s.advanceEvening), contract.Route{Pattern: "POST /api/screens/tournaments/{code}/step", Needs: contract.Host}},
		{limit.Heavy, s.noteKnowsGame, contract.Route{Pattern: "POST /api/screens/tournaments/{code}/knows-game", Needs: contract.Player}},
		{limit.Light, s.keepsake, contract.Route{Pattern: "GET /api/screens/tournaments/{code}/keepsake", Needs: contract.Player}},
	}
}

func (s *Server) beginEvening(r *request, options protocol.TournamentOptions) (any, error) {
	code, err := s.Host.BeginEvening(r.ctx, r.caller, options)
	return s.inviteToTournament(r, code), err
}

func (s *Server) advanceEvening(r *request, stride tournament.Stride) (any, error) {
	return nil, s.Tournaments.Advance(r.ctx, r.code, r.caller, stride)
}

func (s *Server) noteKnowsGame(r *request) (any, error) {
	return nil, s.Tournaments.NoteKnowsGame(r.ctx, r.code, r.caller)
}

func (s *Server) keepsake(r *request) (any, error) {
	return s.Tournaments.Keepsake(r.ctx, r.code, r.caller.ID)
}

// hostQR answers a data URL, as a picture's own request cannot carry the token.
func (s *Server) hostQR(r *request) (any, error) {
	return qrAsDataURL(s.link(r, "host#"+s.Host.Token))
}

func (s *Server) readRemote(ctx context.Context, _ hub.Hints) (live.Reading, error) {
	evening, err := s.Host.Evening(ctx)
	return live.Reading{Frame: live.Same(screen.Remote(evening)), Until: time.Now().Add(wall.LookForMissingEvery)}, err
}
