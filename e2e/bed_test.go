package e2e

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/app"
	"tttd/internal/testkit/testnet"
	"tttd/internal/transport/limit"
	"tttd/server"
)

// A bed is a whole server on fake time, with its SQLite file, reached through memory.
type bed struct {
	config  app.Config
	network testnet.Network
	running *app.App
	log     transcript
}

// onBed runs a test against a server that has a host.
func onBed(t *testing.T, test func(site), adjust ...func(*app.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &bed{config: app.Config{Config: server.Config{DataDir: t.TempDir(), Limits: limit.Default(), HostToken: hostToken}}}
		b.config.Logger = slog.New(slog.NewTextHandler(&b.log, nil))
		for _, change := range adjust {
			change(&b.config)
		}
		s := site{TB: t, url: "http://" + testnet.Address, bed: b, from: netip.MustParseAddr("127.0.0.1")}
		s.startServer()
		t.Cleanup(func() {
			s.stopServer()
			time.Sleep(time.Minute) // a bubble may not end before the last timeouts have
		})
		test(s)
	})
}

func (s site) startServer() {
	s.Helper()
	s.bed.config.Listener = s.bed.network.Listen()
	var err error
	s.bed.running, err = app.Start(s.Context(), s.bed.config)
	s.ok(err)
}

func (s site) stopServer() { s.ok(s.bed.running.Close()) }

func (s site) restart() {
	s.stopServer()
	s.startServer()
}

// stayDownFor passes days more quickly than a running server could.
func (s site) stayDownFor(length time.Duration) {
	s.stopServer()
	s.pass(length)
	s.startServer()
	s.pass(time.Second)
}

// crash leaves the data as kill -9 would, by copying it from under the server before that is stopped.
func (s site) crash() {
	synctest.Wait()
	left := s.TempDir()
	s.ok(os.CopyFS(left, os.DirFS(s.bed.config.DataDir)))
	s.stopServer()
	s.bed.config.DataDir = left
}

// pass lets fake time go by, and returns once all that was due has been done.
func (s site) pass(length time.Duration) {
	time.Sleep(length)
	synctest.Wait()
}

func (s site) connect(ctx context.Context, network, address string) (net.Conn, error) {
	if s.bed == nil {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return s.bed.network.Dial(ctx, s.from)
}

// httpClient keeps no connection, so that a restart leaves none that is stale.
func (s site) httpClient() *http.Client {
	if s.bed == nil {
		return &http.Client{Transport: http.DefaultTransport}
	}
	return &http.Client{Transport: &http.Transport{DialContext: s.connect, DisableKeepAlives: true}}
}

// elsewhere returns the site as somebody with another address reaches it.
func (s site) elsewhere() site {
	s.from = s.from.Next()
	return s
}
