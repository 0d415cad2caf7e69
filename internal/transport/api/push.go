package api

import (
	"tttd/internal/process/gate"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/limit"
	"tttd/internal/views/push"
	"tttd/protocol"
)

// pushRoutes are for our own pages.
func (s *Server) pushRoutes() []route {
	return []route{
		{gate.Light, s.pushKey, contract.Route{Pattern: "GET /api/screens/push"}},
		{gate.Heavy, s.spending(limit.PlayerChanges, withBody(protocol.CodeBadRequest, s.subscribe)), contract.Route{Pattern: "POST /api/screens/push", Needs: contract.Player}},
		{gate.Light, s.unsubscribe, contract.Route{Pattern: "DELETE /api/screens/push", Needs: contract.Player}},
	}
}

func (s *Server) pushKey(r *request) (any, error) { return s.Push.PublicKey(r.ctx) }

// subscribe is charged like a new player, as it keeps a row.
func (s *Server) subscribe(r *request, sub push.Subscription) (any, error) {
	if err := s.charge(r, limit.Newcomers, 1); err != nil {
		return nil, err
	}
	sub.Origin = r.Header.Get("Origin")
	return nil, s.Push.Subscribe(r.ctx, r.caller, sub)
}

func (s *Server) unsubscribe(r *request) (any, error) {
	return nil, s.Store.Unsubscribe(r.ctx, r.caller.Device)
}
