package server

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"tttd/internal/transport/limit"
	"tttd/internal/views/screen"
)

// Config is a server's settings. Every field is optional.
type Config struct {
	// DataDir is the directory in which games are kept. With neither DataDir nor DatabaseURL, games
	// last only until [Server.Close].
	DataDir string
	// PublicURL is the address that people open, such as "https://example.org/games/". Its path is
	// where the server is mounted. Without a PublicURL, the server is at the root, and answers only
	// to IP addresses and names on the local network.
	PublicURL string
	// HostToken is the secret that makes its holder the host, who administers the server. By
	// default a token is made at the first start, and kept with the data.
	HostToken string
	// Logger defaults to [slog.Default].
	Logger *slog.Logger

	// DatabaseURL names a PostgreSQL database, and makes the server a node of the cluster that
	// shares that database.
	DatabaseURL string
	// AdvertiseAddr is the HOST:PORT at which the other nodes reach this server's handler, mounted
	// at the root. It is required with DatabaseURL.
	AdvertiseAddr string

	// TrustedProxies are the addresses of the proxies whose X-Forwarded headers are believed.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites, such as "https://example.org", whose pages may use the API
	// and show a room or the wall in an iframe.
	AllowedOrigins []string
	// PushNetworks are private networks in which a Web Push service may be. By default, push
	// notifications go only to public addresses.
	PushNetworks []netip.Prefix
	// PushClient, if set, sends the push notifications, and PushNetworks is not used.
	PushClient *http.Client

	// Retention is how long games are kept. The default is for ever.
	Retention time.Duration
	// MaxSpectators is the most spectators that one room admits. The default is 5,000.
	MaxSpectators int
	// Limits bound what one connection and one address may cost. The default is [DefaultLimits].
	Limits Limits

	// LANAddresses, if set, returns the addresses at which other devices may reach the server, best
	// first. With no PublicURL, the best or the host's choice replaces localhost in invites.
	LANAddresses func() []LANAddress
	// Ready, if set, is an extra check for /readyz, which fails while Ready returns an error.
	Ready func() error
	// DropEvent is for tests. Whenever it returns true, the server loses one of the events by which
	// its parts wake each other.
	DropEvent func() bool
}

// A LANAddress is one way in which other devices on a local network may reach the server. Its Host
// is HOST:PORT, and its Network a name by which people know that network, such as "Wi-Fi".
type LANAddress = screen.Address

// Limits bound what one connection and one address may cost. Begin with [DefaultLimits], and change
// what should differ.
type Limits = limit.Limits

// DefaultLimits returns the limits that the manual lists.
func DefaultLimits() Limits { return limit.Default() }

// ParsePublicURL reads a [Config.PublicURL] as [Open] does. The result's path ends in a slash.
func ParsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fmt.Errorf("%q is not an address like https://example.org/ttt/ or http://192.168.1.20:8080", text)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimRight(u.Path, "/") + "/"}, nil
}
