package api

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"tttd/protocol"
)

// checkHostAndOrigin refuses requests from other sites' scripts. The check of Host is what stops
// DNS rebinding, an attack in which Origin and Host agree.
func (s *Server) checkHostAndOrigin(r *http.Request) error {
	requested := s.requestedURL(r)
	if !s.allowsHost(requested.Hostname()) {
		return protocol.Errorf(protocol.CodeForbidden,
			"this server does not answer to %.100q; to use that name, start it with --public-url", requested.Hostname())
	}
	header := r.Header.Get("Origin")
	// Assets are open to any origin: a module is fetched with an Origin header, and a page must
	// start before it can say what is wrong.
	if header == "" || slices.Contains(s.AllowedOrigins, header) || strings.HasPrefix(strings.TrimPrefix(r.URL.Path, strings.TrimSuffix(s.basePath(), "/")), "/assets/") {
		return nil
	}
	origin, err := url.Parse(header)
	if err == nil && origin.Host != "" && (strings.EqualFold(origin.Host, requested.Host) || s.isPublicOrigin(origin)) {
		return nil
	}
	return &protocol.Error{
		Code: protocol.CodeForbidden, Reason: "foreign_origin",
		Message: fmt.Sprintf("pages from %.100q may not use this server; if that is its own address, start it with --public-url, and otherwise with --allow-origin", header),
	}
}

// handleCORS lets the scripts of an allowed origin read the answer, though never with cookies. It
// reports whether the request was a preflight, which it has then answered in full.
func (s *Server) handleCORS(w http.ResponseWriter, r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if !slices.Contains(s.AllowedOrigins, origin) {
		return false
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Add("Vary", "Origin")
	if r.Method != http.MethodOptions {
		return false
	}
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}

// allowsHost reports whether the server answers to a host name: an IP address, a local name or the
// public URL's. No outside attacker can point such a name at this server.
func (s *Server) allowsHost(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	_, err := netip.ParseAddr(name)
	return err == nil || !strings.Contains(name, ".") || strings.HasSuffix(name, ".local") ||
		s.PublicURL != nil && strings.EqualFold(name, s.PublicURL.Hostname())
}

func (s *Server) isPublicOrigin(origin *url.URL) bool {
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	public := s.PublicURL
	return public != nil && origin.Scheme == public.Scheme && strings.EqualFold(origin.Hostname(), public.Hostname()) && port(origin) == port(public)
}
