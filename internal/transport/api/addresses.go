package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"tttd/internal/transport/cluster"
)

// Where a request has come from, and how others reach this server.

// requestedURL returns the server's root as the client addressed it.
func (s *Server) requestedURL(r *http.Request) *url.URL {
	u := &url.URL{Scheme: "http", Host: r.Host, Path: "/"}
	if r.TLS != nil {
		u.Scheme = "https"
	}
	if !s.trusts(peerAddress(r)) {
		return u
	}
	first := func(name string) string {
		value, _, _ := strings.Cut(r.Header.Get(name), ",")
		return strings.TrimSpace(value)
	}
	u.Host = cmp.Or(first("X-Forwarded-Host"), u.Host)
	if strings.EqualFold(first("X-Forwarded-Proto"), "https") {
		u.Scheme = "https"
	}
	return u
}

// clientAddress walks X-Forwarded-For from the right, as far as it was written by trusted proxies.
func (s *Server) clientAddress(r *http.Request) netip.Addr {
	if forwarded, err := netip.ParseAddr(r.Header.Get(cluster.ClientHeader)); err == nil && s.Node.IsFromNode(r) {
		return forwarded
	}
	address := peerAddress(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		claimed, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusts(address) {
			break
		}
		address = claimed.Unmap()
	}
	return address
}

func (s *Server) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}

func peerAddress(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http sets it for every TCP connection
	return peer.Addr().Unmap().WithZone("")
}

// inviteBase returns the root of links that other devices can open, and whether that is the one requested.
func (s *Server) inviteBase(r *http.Request) (base string, asRequested bool) {
	if s.PublicURL != nil {
		return s.PublicURL.String(), false
	}
	requested := s.requestedURL(r)
	ip, _ := netip.ParseAddr(requested.Hostname())
	isLocal := ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(requested.Hostname(), "localhost")
	if isLocal && s.LANHost != nil {
		if host := s.LANHost(); host != "" {
			return "http://" + host + "/", false
		}
	}
	return requested.String(), true
}

func (s *Server) link(r *request, path string) string {
	base, _ := s.inviteBase(r.Request)
	return base + path
}

func (s *Server) basePath() string {
	if s.PublicURL == nil {
		return "/"
	}
	return s.PublicURL.Path
}
