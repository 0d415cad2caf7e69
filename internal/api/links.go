package api

import (
	"net/http"
	"net/netip"
	"strings"
)

// inviteBase returns the root of links that other devices can open, and whether that is the one requested.
func (s *Server) inviteBase(r *http.Request) (base string, asRequested bool) {
	if s.PublicURL != nil {
		return s.PublicURL.String(), false
	}
	requested := s.requestedURL(r)
	ip, _ := netip.ParseAddr(requested.Hostname())
	if ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(requested.Hostname(), "localhost") {
		if host := s.LANHost(); host != "" {
			return "http://" + host + "/", false
		}
	}
	return requested.String(), true
}

func (s *Server) link(r *http.Request, path string) string {
	base, _ := s.inviteBase(r)
	return base + path
}

func (s *Server) basePath() string {
	if s.PublicURL == nil {
		return "/"
	}
	return s.PublicURL.Path
}
