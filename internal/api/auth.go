package api

import (
	"context"
	"errors"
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
		caller, err := s.identify(r, needs)
		if err != nil {
			return err
		}
		if needs == contract.Host && !caller.Host {
			return errNotHost
		}
		return handle(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
	}
}

func bearerToken(r *http.Request) (string, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", protocol.Errorf(protocol.CodeBadToken, "this needs the header Authorization: Bearer TOKEN")
	}
	return strings.TrimSpace(token), nil
}

func (s *Server) identify(r *http.Request, needs contract.Access) (player.Caller, error) {
	token, err := bearerToken(r)
	if err != nil {
		return player.Caller{}, err
	}
	caller, err := s.People.Identify(r.Context(), token)
	caller.Host = s.Host.Is(token)
	// Whatever becomes of the player that their token also is, the host keeps their powers.
	if caller.Host && protocol.CodeOf(err) == protocol.CodeForbidden && (needs != contract.Player || errors.Is(err, player.ErrRemoved)) {
		return caller, nil
	}
	return caller, err
}

// callerOf is for a route that needs a token.
func callerOf(r *http.Request) player.Caller { return r.Context().Value(callerKey{}).(player.Caller) }
