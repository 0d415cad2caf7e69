package api

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"tttd/protocol"
)

// checkHostAndOrigin keeps other sites' scripts out. The Host check is what
// stops DNS rebinding, in which Origin and Host agree.
func (s *Server) checkHostAndOrigin(r *http.Request) error {
	requested := s.requestedURL(r)
	if !s.allowsHost(requested.Hostname()) {
		return protocol.Errorf(protocol.CodeForbidden,
			"this server does not answer to %.100q; to use that name, start it with --public-url", requested.Hostname())
	}
	header := r.Header.Get("Origin")
	// A module is fetched with an Origin, and a page must start before it can say what is wrong.
	if header == "" || strings.HasPrefix(strings.TrimPrefix(r.URL.Path, strings.TrimSuffix(s.basePath(), "/")), "/assets/") {
		return nil
	}
	origin, err := url.Parse(header)
	if err == nil && origin.Host != "" && (strings.EqualFold(origin.Host, requested.Host) || s.isPublicOrigin(origin)) {
		return nil
	}
	return &protocol.Error{
		Code: protocol.CodeForbidden, Reason: "foreign_origin",
		Message: fmt.Sprintf("pages from %.100q may not use this server; if that is its own address, start it with --public-url", header),
	}
}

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
