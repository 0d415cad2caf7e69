package app

import (
	"context"
	"fmt"
	"net/http"
	"net/http/pprof"
)

// The metrics and the profiler may each have an address of their own, on which they need no token.

func (a *App) serveMetrics(ctx context.Context) error {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", a.server.Metrics())
	return a.serveSeparately(ctx, "metrics", a.config.MetricsAddr, "/metrics", routes)
}

func (a *App) servePprof(ctx context.Context) error {
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return a.serveSeparately(ctx, "pprof", a.config.PprofAddr, "/debug/pprof/", routes)
}

// serveSeparately serves routes at the address of the flag --NAME-addr, unless that is empty.
func (a *App) serveSeparately(ctx context.Context, name, address, path string, routes http.Handler) error {
	if address == "" {
		return nil
	}
	listener, err := tcp.Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("cannot listen on %s; choose another --%s-addr: %w", address, name, err)
	}
	a.serveHTTP(listener, routes, 0)
	a.config.Logger.Info("serving "+name, "url", "http://"+listener.Addr().String()+path)
	return nil
}
