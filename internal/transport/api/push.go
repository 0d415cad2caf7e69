package api

import (
	"tttd/internal/transport/limit"
	"tttd/internal/views/push"
)

func (s *Server) pushKey(r *request) (any, error) { return s.Push.PublicKey(r.ctx) }

// subscribe registers the caller's device for pushes. It is charged like a new player, as it stores
// a row.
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
