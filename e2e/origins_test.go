package e2e

import (
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAnAllowedOriginMayCallAndFrameAndNoOther(t *testing.T) {
	t.Parallel()
	const friend = "https://friend.example"
	harness.OnFakeTime(t, func(s harness.Server) {
		asked := s.Request("OPTIONS", "/api/v1/me", "", "Origin", friend)
		harness.Equal(s, asked.Outcome()+asked.Header.Get("Access-Control-Allow-Origin"), "204"+friend)
		harness.Equal(s, asked.Header.Get("Access-Control-Allow-Credentials"), "")
		harness.Equal(s, s.Get("/api/v1/lobby", "Origin", friend).Header.Get("Access-Control-Allow-Origin"), friend)
		harness.Equal(s, s.Get("/api/v1/lobby", "Origin", friend+".org").Outcome(), "403 forbidden")
		for path, want := range map[string]string{"/r/" + s.CreateRoom(protocol.Options{}): friend, "/wall": friend, "/host": "'none'", "/me": "'none'"} {
			harness.Contains(s, s.Get(path).Header.Get("Content-Security-Policy"), "frame-ancestors "+want+";")
		}
	}, func(c *app.Config) { c.AllowedOrigins = []string{friend} })
}
