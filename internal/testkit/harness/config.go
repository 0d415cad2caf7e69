package harness

import (
	"net/netip"

	"tttd/internal/app"
	"tttd/internal/transport/limit"
)

// HostToken is the host's token on every server that runs in this process.
const HostToken = "the-host-token-of-the-tests"

// WithHost is an option that sets the token of the server's host (its administrator) to
// [HostToken].
func WithHost(c *app.Config) { c.HostToken = HostToken }

// NoRateLimits is an option that lifts the server's rate limits.
func NoRateLimits(c *app.Config) { c.Limits = c.Limits.Lifted() }

// AllowOnly returns a rate limit that allows n uses, and no more in the time that a test takes.
func AllowOnly(n int) limit.Rate { return limit.Rate{PerSecond: 0.001, Burst: n} }

// Loopback is a list of trusted proxies that holds only the address from which tests connect.
var Loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
