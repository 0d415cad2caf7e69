package harness

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"testing"

	"tttd/internal/app"
	"tttd/internal/transport/limit"
	"tttd/server"
)

// A Server is a running tttd as one test reaches it. It embeds the test, so it can be passed
// wherever a [testing.TB] is wanted. It is a small value that may be copied. Get one from
// [OnFakeTime] or [StartServer], or set TB and URL to reach a server that is already running.
type Server struct {
	testing.TB
	URL string
	// fake is nil for a server on a real socket.
	fake *fakeTimeServer
	// from is the IP address from which clients connect to a server on fake time.
	from netip.Addr
}

// StartServer runs a server in this process, on a real socket and real time, until the test ends.
func StartServer(t *testing.T, adjust ...func(*app.Config)) Server {
	t.Helper()
	config := app.Config{Addr: "127.0.0.1:0", Config: server.Config{DataDir: t.TempDir(), Limits: limit.Default(), HostToken: HostToken, Logger: slog.New(slog.DiscardHandler)}}
	for _, change := range adjust {
		change(&config)
	}
	running := Must(app.Start(t.Context(), config))
	t.Cleanup(func() {
		if err := running.Close(); err != nil {
			t.Error(err)
		}
	})
	return Server{TB: t, URL: running.LocalURL()}
}

// DialTCP opens a connection to an address. On fake time it connects to the server through memory,
// whatever the address.
func (s Server) DialTCP(ctx context.Context, network, address string) (net.Conn, error) {
	if s.fake == nil {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return s.fake.network.Dial(ctx, s.from)
}

// HTTPClient returns a client that reaches the server. The client keeps no idle connections, which
// a restart would leave stale.
func (s Server) HTTPClient() *http.Client {
	if s.fake == nil {
		return &http.Client{Transport: http.DefaultTransport}
	}
	return &http.Client{Transport: &http.Transport{DialContext: s.DialTCP, DisableKeepAlives: true}}
}
