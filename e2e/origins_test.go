package e2e

import (
	"testing"

	"tttd/internal/app"
	"tttd/protocol"
)

func TestAnAllowedOriginMayCallAndFrameAndNoOther(t *testing.T) {
	t.Parallel()
	const friend = "https://friend.example"
	onBed(t, func(s site) {
		asked := s.request("OPTIONS", "/api/v1/me", "", "Origin", friend)
		equal(s, asked.outcome()+asked.header.Get("Access-Control-Allow-Origin"), "204"+friend)
		equal(s, asked.header.Get("Access-Control-Allow-Credentials"), "")
		equal(s, s.get("/api/v1/lobby", "Origin", friend).header.Get("Access-Control-Allow-Origin"), friend)
		equal(s, s.get("/api/v1/lobby", "Origin", friend+".org").outcome(), "403 forbidden")
		for path, want := range map[string]string{"/r/" + s.room(protocol.Options{}): friend, "/wall": friend, "/host": "'none'", "/me": "'none'"} {
			contains(s, s.get(path).header.Get("Content-Security-Policy"), "frame-ancestors "+want+";")
		}
	}, func(c *app.Config) { c.AllowedOrigins = []string{friend} })
}

func TestMetricsAreForPrivateAddressesAndTheHost(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		equal(s, s.get("/metrics", "X-Forwarded-For", "10.0.0.7").status, 200)
		equal(s, s.get("/metrics", "X-Forwarded-For", "203.0.113.7").outcome(), "403 forbidden")
		equal(s, s.get("/metrics", "X-Forwarded-For", "203.0.113.7", "Authorization", "Bearer "+hostToken).status, 200)
	}, func(c *app.Config) { c.TrustedProxies = loopback })
	onBed(t, func(s site) { equal(s, s.get("/metrics", "X-Forwarded-For", "10.0.0.7").outcome(), "403 forbidden") })
}
