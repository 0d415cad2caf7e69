package server

import (
	"net/http"
	"strings"

	"tttd/internal/tournament"
	"tttd/protocol"
)

// signed wraps a handler that needs to know who is asking.
func (s *Server) signed(handle func(http.ResponseWriter, *http.Request, tournament.Caller) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if token = strings.TrimSpace(token); !strings.EqualFold(scheme, "Bearer") {
			return protocol.Errorf(protocol.CodeBadToken, "this needs the header Authorization: Bearer TOKEN")
		}
		player, err := protocol.PlayerID(token)
		caller := tournament.Caller{Player: player, Host: s.Host.Is(token)}
		if err == nil && !caller.Host {
			_, err = s.Host.Admit(player)
		}
		if err != nil {
			return err
		}
		return handle(w, r, caller)
	}
}

func (s *Server) forHost(handle handler) handler {
	return s.signed(func(w http.ResponseWriter, r *http.Request, caller tournament.Caller) error {
		if !caller.Host {
			return protocol.Errorf(protocol.CodeForbidden, "only the host can do that")
		}
		return handle(w, r)
	})
}

func (s *Server) whoAmI(w http.ResponseWriter, _ *http.Request, caller tournament.Caller) error {
	return writeJSON(w, http.StatusOK, protocol.Identity{Player: caller.Player})
}
