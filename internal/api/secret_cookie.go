package api

import (
	"net/http"
	"time"

	"tttd/protocol"
)

// Safari erases what a script has stored after a week, but spares a cookie that a server set. This one holds a
// copy of a page's token. It goes to one path only, where it is handed back, and it authorises nothing.
const (
	secretCookie, secretPath = "tttd_secret", "api/screens/secret"
	secretLifetime           = 400 * 24 * time.Hour // browsers allow no more
)

// cookieName has the port, as a browser keeps one set of cookies for all the servers on a host.
func (s *Server) cookieName(r *http.Request) string {
	return secretCookie + "_" + s.requestedURL(r).Port()
}

func (s *Server) keepSecret(w http.ResponseWriter, r *http.Request) error {
	token, err := bearerToken(r)
	if err != nil {
		return err
	}
	if _, err := protocol.PlayerID(token); err != nil {
		return err
	}
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(r), Value: token, Path: s.basePath() + secretPath, MaxAge: int(secretLifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.requestedURL(r).Scheme == "https",
	})
	return writeDone(w, nil)
}

func (s *Server) restoreSecret(w http.ResponseWriter, r *http.Request) error {
	var kept struct {
		Token string `json:"token"`
	}
	// A cookie with no port in its name can be the only copy that a browser has left.
	for _, name := range []string{secretCookie, s.cookieName(r)} {
		if cookie, err := r.Cookie(name); err == nil {
			kept.Token = cookie.Value
		}
	}
	return writeJSON(w, http.StatusOK, kept)
}
