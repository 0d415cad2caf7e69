package e2e

import (
	"testing"

	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/testport"
	"tttd/protocol"
)

func TestMetricsNeedTheHostsTokenWhereverTheRequestSeemsToComeFrom(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		harness.Equal(s, s.Get("/metrics").Outcome(), "401 bad_token")
		harness.Equal(s, s.Get("/metrics", "X-Forwarded-For", "10.0.0.7").Outcome(), "401 bad_token")
		harness.Equal(s, s.Get("/metrics", "Authorization", "Bearer "+protocol.NewToken()).Outcome(), "403 forbidden")
		harness.Contains(s, s.Get("/metrics", "Authorization", "Bearer "+harness.HostToken).Body, "tttd_connections")
	}, func(c *app.Config) { c.TrustedProxies = harness.Loopback })
}

func TestMetricsNeedNoTokenOnAnAddressOfTheirOwn(t *testing.T) {
	t.Parallel()
	address := testport.Reserve(t)
	harness.StartProcess(t, "--ephemeral", "--metrics-addr", address)
	own := harness.Server{TB: t, URL: "http://" + address}
	harness.Contains(t, own.Get("/metrics").Body, "tttd_connections")
	harness.Equal(t, own.Get("/api/v1/lobby").Status, 404)
	harness.Contains(t, harness.RunFails(t, nil, "--ephemeral", "--addr", "127.0.0.1:0", "--metrics-addr", address), "choose another --metrics-addr")
}
