package harness

import (
	"log/slog"
	"net/netip"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/app"
	"tttd/internal/transport/limit"
	"tttd/internal/transport/memnet"
	"tttd/server"
)

// A fakeTimeServer is what the copies of a [Server] on fake time share. It outlasts restarts.
type fakeTimeServer struct {
	config  app.Config
	network memnet.Network
	running *app.App
	log     SyncBuffer
}

// OnFakeTime runs a test against a whole server inside a [synctest] bubble, where time passes only
// when every goroutine waits. The server has a real SQLite file, and a network in memory.
func OnFakeTime(t *testing.T, test func(Server), adjust ...func(*app.Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &fakeTimeServer{config: app.Config{Config: server.Config{DataDir: t.TempDir(), Limits: limit.Default(), HostToken: HostToken}}}
		b.config.Logger = slog.New(slog.NewTextHandler(&b.log, nil))
		for _, change := range adjust {
			change(&b.config)
		}
		s := Server{TB: t, URL: "http://" + memnet.Address, fake: b, from: netip.MustParseAddr("127.0.0.1")}
		s.Start()
		t.Cleanup(func() {
			s.Stop()
			time.Sleep(time.Minute) // a bubble may not end before the last timeouts have
		})
		test(s)
	})
}

// IsOnFakeTime reports whether the server came from [OnFakeTime]. Only such a server can be stopped
// and started, and has [Server.Advance], [Server.Config] and [Server.Logs].
func (s Server) IsOnFakeTime() bool { return s.fake != nil }

// Config returns the configuration of a server on fake time.
func (s Server) Config() app.Config { return s.fake.config }

// Logs returns all that a server on fake time has logged, through every restart.
func (s Server) Logs() string { return s.fake.log.String() }

// Start starts a server on fake time after [Server.Stop] or [Server.Crash], on the same data.
func (s Server) Start() {
	s.Helper()
	s.fake.config.Listener = s.fake.network.Listen()
	var err error
	s.fake.running, err = app.Start(s.Context(), s.fake.config)
	s.OK(err)
}

// Stop shuts a server on fake time down cleanly. Start it again before the test ends.
func (s Server) Stop() { s.OK(s.fake.running.Close()) }

// Restart stops a server on fake time and starts it again.
func (s Server) Restart() {
	s.Stop()
	s.Start()
}

// StayDownFor stops the server, lets fake time go by, and starts the server again. Days pass much
// more quickly this way than with the server running.
func (s Server) StayDownFor(length time.Duration) {
	s.Stop()
	s.Advance(length)
	s.Start()
	s.Advance(time.Second)
}

// Crash stops the server and leaves its data as kill -9 would, by copying the files while the
// server still runs. [Server.Start] then opens the copy.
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

// FromNextAddress returns the same server on fake time, as a client with the next IP address
// reaches it. Rate limits count that client separately.
func (s Server) FromNextAddress() Server {
	s.from = s.from.Next()
	return s
}
