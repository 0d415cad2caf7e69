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
	OnFakeTime(t, func(s Server) {
		asked := s.Request("OPTIONS", "/api/v1/me", "", "Origin", friend)
		Equal(s, asked.Outcome()+asked.Header.Get("Access-Control-Allow-Origin"), "204"+friend)
		Equal(s, asked.Header.Get("Access-Control-Allow-Credentials"), "")
		Equal(s, s.Get("/api/v1/lobby", "Origin", friend).Header.Get("Access-Control-Allow-Origin"), friend)
		Equal(s, s.Get("/api/v1/lobby", "Origin", friend+".org").Outcome(), "403 forbidden")
		for path, want := range map[string]string{"/r/" + s.CreateRoom(protocol.Options{}): friend, "/wall": friend, "/host": "'none'", "/me": "'none'"} {
			Contains(s, s.Get(path).Header.Get("Content-Security-Policy"), "frame-ancestors "+want+";")
		}
	}, func(c *app.Config) { c.AllowedOrigins = []string{friend} })
}

func TestMetricsNeedTheHostsTokenWhereverTheRequestSeemsToComeFrom(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		Equal(s, s.Get("/metrics").Outcome(), "401 bad_token")
		Equal(s, s.Get("/metrics", "X-Forwarded-For", "10.0.0.7").Outcome(), "401 bad_token")
		Equal(s, s.Get("/metrics", "Authorization", "Bearer "+protocol.NewToken()).Outcome(), "403 forbidden")
		Contains(s, s.Get("/metrics", "Authorization", "Bearer "+HostToken).Body, "tttd_connections")
	}, func(c *app.Config) { c.TrustedProxies = Loopback })
}

func TestMetricsNeedNoTokenOnAnAddressOfTheirOwn(t *testing.T) {
	t.Parallel()
	address := testport.Reserve(t)
	StartProcess(t, "--ephemeral", "--metrics-addr", address)
	own := Server{TB: t, URL: "http://" + address}
	Contains(t, own.Get("/metrics").Body, "tttd_connections")
	Equal(t, own.Get("/api/v1/lobby").Status, 404)
	Contains(t, RunFails(t, nil, "--ephemeral", "--addr", "127.0.0.1:0", "--metrics-addr", address), "choose another --metrics-addr")
}
