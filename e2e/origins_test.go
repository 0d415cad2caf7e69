package e2e

import (
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/testport"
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

func TestMetricsNeedTheHostsTokenWhereverTheRequestSeemsToComeFrom(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		equal(s, s.get("/metrics").outcome(), "401 bad_token")
		equal(s, s.get("/metrics", "X-Forwarded-For", "10.0.0.7").outcome(), "401 bad_token")
		equal(s, s.get("/metrics", "Authorization", "Bearer "+protocol.NewToken()).outcome(), "403 forbidden")
		contains(s, s.get("/metrics", "Authorization", "Bearer "+hostToken).body, "tttd_connections")
	}, func(c *app.Config) { c.TrustedProxies = loopback })
}

func TestMetricsNeedNoTokenOnAnAddressOfTheirOwn(t *testing.T) {
	t.Parallel()
	address := testport.Reserve(t)
	startProcess(t, "--ephemeral", "--metrics-addr", address)
	own := site{TB: t, url: "http://" + address}
	contains(t, own.get("/metrics").body, "tttd_connections")
	equal(t, own.get("/api/v1/lobby").status, 404)
	contains(t, fails(t, nil, "--ephemeral", "--addr", "127.0.0.1:0", "--metrics-addr", address), "choose another --metrics-addr")
}
