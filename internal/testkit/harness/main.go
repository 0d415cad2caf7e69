//go:build unix

package harness

import (
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	"tttd/internal/testkit/pgtest"
)

// Main runs a package's tests and exits; call it from TestMain. It fails the run if a goroutine has
// leaked, and then removes the built program and any PostgreSQL that the tests started.
func Main(m *testing.M) {
	if signal.Ignored(syscall.SIGHUP) {
		// Otherwise the programs under test would inherit this, and ignore SIGHUP too.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	var err error
	scratchDir, err = os.MkdirTemp("", "tttd-e2e-")
	if err != nil {
		panic(err)
	}
	// A restart would leave idle connections stale.
	http.DefaultTransport.(*http.Transport).DisableKeepAlives = true
	goleak.VerifyTestMain(m, goleak.Cleanup(func(code int) {
		pgtest.Close()
		os.RemoveAll(scratchDir)
		os.Exit(code)
	}))
}
