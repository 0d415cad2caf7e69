package server

import (
	"context"
	"net/http"
	"strings"

	"tttd/internal/contract"
	"tttd/internal/player"
	"tttd/protocol"
)

var errNotHost = protocol.Errorf(protocol.CodeForbidden, "only the host can do that")

type callerKey struct{}

// guard wraps a handler with its route's check. Only a tournament knows its organiser, so for that a token is enough here.
func (s *Server) guard(needs contract.Access, handle handler) handler {
	if needs == contract.Anyone {
		return handle
	}
	return func(w http.ResponseWriter, r *http.Request) error {
		caller, err := s.identify(r)
		if err != nil {
			return err
		}
		if needs == contract.Host && !caller.Host {
			return errNotHost
		}
		return handle(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
	}
}

func (s *Server) identify(r *http.Request) (player.Caller, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return player.Caller{}, protocol.Errorf(protocol.CodeBadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	token = strings.TrimSpace(token)
	id, err := protocol.PlayerID(token)
	caller := player.Caller{Player: id, Host: s.Host.Is(token)}
	if err == nil && !caller.Host {
		_, err = s.Host.Admit(r.Context(), id)
	}
	return caller, err
}

// callerOf is for a route that needs a token.
func callerOf(r *http.Request) player.Caller { return r.Context().Value(callerKey{}).(player.Caller) }

func (s *Server) whoAmI(w http.ResponseWriter, r *http.Request) error {
	return writeJSON(w, http.StatusOK, protocol.Identity{Player: callerOf(r).Player})
}
