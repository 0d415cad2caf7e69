package api

import (
	"net/http"
	"time"

	"tttd/protocol"
)

// The secret cookie is a backup of a page's token. Safari erases what a script has stored after a
// week, but spares a cookie that a server set. The cookie goes to one path only, which hands the
// token back to the page, and it authorises nothing.
const (
	secretCookie, secretPath = "tttd_secret", "api/screens/secret"
	secretLifetime           = 400 * 24 * time.Hour // browsers allow no more
)

// cookieName returns the secret cookie's name. The port is part of it, as a browser keeps one set
// of cookies for all the servers on a host.
func (s *Server) cookieName(r *http.Request) string {
	return secretCookie + "_" + s.requestedURL(r).Port()
}

func (s *Server) keepSecret(r *request) (any, error) {
	_, err := protocol.PlayerID(r.token)
	return rawAnswer(func(w http.ResponseWriter) error {
		http.SetCookie(w, &http.Cookie{
			Name: s.cookieName(r.Request), Value: r.token, Path: s.basePath() + secretPath, MaxAge: int(secretLifetime.Seconds()),
			HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.requestedURL(r.Request).Scheme == "https",
		})
		w.WriteHeader(http.StatusNoContent)
		return nil
	}), err
}

func (s *Server) restoreSecret(r *request) (any, error) {
	var kept struct {
		Token string `json:"token"`
	}
	if cookie, err := r.Cookie(s.cookieName(r.Request)); err == nil {
		kept.Token = cookie.Value
	}
	return kept, nil
}
