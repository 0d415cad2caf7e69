package server_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime/debug"
	"strings"
	"testing"

	"tttd/server"
)

func TestAServerLeavesTheProcessAsItFoundIt(t *testing.T) {
	const percent = 77
	defer debug.SetGCPercent(debug.SetGCPercent(percent))
	logger := slog.Default()
	games, err := server.Open(t.Context(), server.Config{DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer games.Close()

	if now := debug.SetGCPercent(percent); now != percent || slog.Default() != logger {
		t.Errorf("the collector is at %d%%, or the default logger is another", now)
	}
	for _, path := range []string{"/", "/debug/pprof/", "/metrics"} {
		if _, pattern := http.DefaultServeMux.Handler(httptest.NewRequest(http.MethodGet, path, nil)); pattern != "" {
			t.Errorf("the default mux serves %s", pattern)
		}
	}
}

func TestBadSettingsAreNamedAndLeaveTheDataFree(t *testing.T) {
	dir := t.TempDir()
	for want, config := range map[string]server.Config{
		"is not an address like": {DataDir: dir, PublicURL: "example.org/games"},
		"the host's token":       {DataDir: dir, HostToken: "short"},
		"choose one":             {DataDir: dir, DatabaseURL: "postgres://"},
	} {
		if _, err := server.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	first, err := server.Open(t.Context(), server.Config{DataDir: dir})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := server.Open(t.Context(), server.Config{DataDir: dir}); err == nil {
		t.Error("a second server opened the same data")
	}
	first.Close()
	again, err := server.Open(t.Context(), server.Config{DataDir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer again.Close()
	if again.HostToken() != first.HostToken() {
		t.Error("the host's token was not kept")
	}
}
