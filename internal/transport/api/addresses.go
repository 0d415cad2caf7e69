package api

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"tttd/internal/transport/cluster"
	"tttd/internal/views/screen"
)

// This file works out where a request has come from, and how other devices reach this server.

// requestedURL returns the server's root as the client addressed it. X-Forwarded headers count only
// if they come from a trusted proxy.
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

// clientAddress returns the IP address of the client behind a request. It walks X-Forwarded-For
// from the right, as far as trusted proxies wrote that header. Another node of the cluster passes
// the address in a header of its own.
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

// invitesToLAN reports whether invites should have the machine's network address in place of the
// root by which a page knows the server. That is so for localhost, which leads a phone to itself.
func (s *Server) invitesToLAN(root *url.URL) bool {
	ip, _ := netip.ParseAddr(root.Hostname())
	return s.PublicURL == nil && (ip.IsLoopback() || ip.IsUnspecified() || strings.EqualFold(root.Hostname(), "localhost"))
}

// LANHost returns the HOST:PORT by which other devices on the network should reach the server: the
// host's choice while the machine has that address, and otherwise the best. It is "" if there is
// none.
func (s *Server) LANHost() string {
	addresses := s.LANAddresses()
	if len(addresses) == 0 {
		return ""
	}
	chosen := slices.IndexFunc(addresses, func(one screen.Address) bool { return one.Host == s.Host.ChosenAddress() })
	return addresses[max(chosen, 0)].Host
}

// inviteBase returns the root for links that other devices can open: the public URL, or the LAN
// address if the request came to localhost. Failing those it is the root that the client used, and
// asRequested is true.
func (s *Server) inviteBase(r *request) (base string, asRequested bool) {
	if s.PublicURL != nil {
		return s.PublicURL.String(), false
	}
	if s.invitesToLAN(r.root) {
		if host := s.LANHost(); host != "" {
			return "http://" + host + "/", false
		}
	}
	return r.root.String(), true
}

// link returns the full URL of a path, for other devices to open.
func (s *Server) link(r *request, path string) string {
	base, _ := s.inviteBase(r)
	return base + path
}

// basePath returns the path under which the server is published, with a final slash.
func (s *Server) basePath() string {
	if s.PublicURL == nil {
		return "/"
	}
	return s.PublicURL.Path
}
