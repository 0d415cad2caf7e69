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
type fakeTimeServer struct {
	config  app.Config
	network testnet.Network
	running *app.App
	log     SyncBuffer
}

// OnFakeTime runs a test against a server that has a host.
func OnFakeTime(t *testing.T, test func(Server), adjust ...func(*app.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &fakeTimeServer{config: app.Config{Config: server.Config{DataDir: t.TempDir(), Limits: limit.Default(), HostToken: HostToken}}}
		b.config.Logger = slog.New(slog.NewTextHandler(&b.log, nil))
		for _, change := range adjust {
			change(&b.config)
		}
		s := Server{TB: t, URL: "http://" + testnet.Address, fake: b, from: netip.MustParseAddr("127.0.0.1")}
		s.Start()
		t.Cleanup(func() {
			s.Stop()
			time.Sleep(time.Minute) // a bubble may not end before the last timeouts have
		})
		test(s)
	})
}

func (s Server) Start() {
	s.Helper()
	s.fake.config.Listener = s.fake.network.Listen()
	var err error
	s.fake.running, err = app.Start(s.Context(), s.fake.config)
	s.OK(err)
}

func (s Server) Stop() { s.OK(s.fake.running.Close()) }

func (s Server) Restart() {
	s.Stop()
	s.Start()
}

// StayDownFor passes days more quickly than a running server could.
func (s Server) StayDownFor(length time.Duration) {
	s.Stop()
	s.Advance(length)
	s.Start()
	s.Advance(time.Second)
}

// Crash leaves the data as kill -9 would, by copying it from under the server before that is stopped.
func (s Server) Crash() {
	synctest.Wait()
	left := s.TempDir()
	s.OK(os.CopyFS(left, os.DirFS(s.fake.config.DataDir)))
	s.Stop()
	s.fake.config.DataDir = left
}

// Advance lets fake time go by, and returns once all that was due has been done.
func (s Server) Advance(length time.Duration) {
	time.Sleep(length)
	synctest.Wait()
}

func (s Server) DialTCP(ctx context.Context, network, address string) (net.Conn, error) {
	if s.fake == nil {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return s.fake.network.Dial(ctx, s.from)
}

// HTTPClient keeps no connection, so that a restart leaves none that is stale.
func (s Server) HTTPClient() *http.Client {
	if s.fake == nil {
		return &http.Client{Transport: http.DefaultTransport}
	}
	return &http.Client{Transport: &http.Transport{DialContext: s.DialTCP, DisableKeepAlives: true}}
}

// FromNextAddress returns the site as somebody with another address reaches it.
func (s Server) FromNextAddress() Server {
	s.from = s.from.Next()
	return s
}

func (s Server) IsOnFakeTime() bool { return s.fake != nil }

func (s Server) Config() app.Config { return s.fake.config }

func (s Server) Logs() string { return s.fake.log.String() }
