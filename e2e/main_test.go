// Package e2e tests whole servers: on fake time where it can (see onBed), and
// otherwise over real sockets, in this process or as the real program.
package e2e

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"os/signal"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/pgtest"
	"tttd/internal/transport/limit"
	"tttd/protocol"
	"tttd/server"
)

// scratchDir lasts for the whole run.
var scratchDir string

func TestMain(m *testing.M) {
	if style := os.Getenv(engineStyle); style != "" {
		playAsGomocupEngine(style)
		return
	}
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // or the programs under test would ignore it too
	}
	var err error
	scratchDir, err = os.MkdirTemp("", "tttd-e2e-")
	if err != nil {
		panic(err)
	}
	http.DefaultTransport.(*http.Transport).DisableKeepAlives = true // so that a restart leaves no stale connections
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		pgtest.Close()
		os.RemoveAll(scratchDir)
		os.Exit(code)
	}))
}

// patience only keeps a broken test from hanging. No test measures speed.
const Timeout = 90 * time.Second

func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Timeout)
	t.Cleanup(cancel)
	return ctx
}

// A site is a server under test.
type Server struct {
	testing.TB
	URL string
	// bed is nil for a server on a real socket. On a bed, clients connect from an address of the test's choice.
	fake *fakeTimeServer
	from netip.Addr
}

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

func NoRateLimits(c *app.Config) { c.Limits = c.Limits.Lifted() }

func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s Server) OK(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func NotEqual[T comparable](t testing.TB, got, unwanted T) {
	t.Helper()
	if got == unwanted {
		t.Errorf("got %+v, want anything else", got)
	}
}

func NotContains(t testing.TB, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("want no %q in:\n%s", part, text)
	}
}

func Matches(t testing.TB, text, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		t.Errorf("want a match for %q in:\n%s", pattern, text)
	}
}

func (s Server) Eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (s Server) NewClient(name string) client.Client {
	return client.Client{URL: s.URL, Name: name, Token: protocol.NewToken(), HTTP: s.HTTPClient()}
}

func (s Server) CreateRoom(options protocol.Options) string {
	s.Helper()
	invite, err := s.NewClient("").CreateRoom(Context(s.TB), options)
	s.OK(err)
	return invite.Room
}

func (s Server) JoinWith(who client.Client, code string, options client.JoinOptions) *client.Conn {
	s.Helper()
	conn, err := who.Join(Context(s.TB), code, options)
	s.OK(err)
	s.Cleanup(conn.Close)
	return conn
}

func (s Server) Join(who client.Client, code string) *client.Conn {
	s.Helper()
	return s.JoinWith(who, code, client.JoinOptions{})
}

func (s Server) Watch(code string) *client.Conn {
	s.Helper()
	return s.JoinWith(s.NewClient(""), code, client.JoinOptions{Watch: true})
}

func (s Server) JoinPair(code string) (ana, bo *client.Conn) {
	s.Helper()
	return s.Join(s.NewClient("Ana"), code), s.Join(s.NewClient("Bo"), code)
}

func (s Server) Wait(conn *client.Conn, wanted func(protocol.State) bool) protocol.State {
	s.Helper()
	state, err := conn.Wait(Context(s.TB), wanted)
	if err != nil {
		s.Fatalf("%v, at %s", err, protocol.Encode(state))
	}
	return state
}

func (s Server) Do(conn *client.Conn, kind protocol.CommandType) {
	s.Helper()
	s.OK(conn.Do(Context(s.TB), protocol.Command{Type: kind}))
}

// Play makes the moves in turn.
func (s Server) Play(first, second *client.Conn, cells ...int) {
	s.Helper()
	for _, cell := range cells {
		s.OK(first.Do(Context(s.TB), protocol.Command{Type: protocol.CommandMove, Cell: &cell}))
		first, second = second, first
	}
}

func GameOver(s protocol.State) bool { return s.Status == protocol.StatusFinished }

func AtPly(ply int) func(protocol.State) bool {
	return func(s protocol.State) bool { return s.Ply == ply }
}
