package app

import (
	"context"
	"fmt"
	"net/http"
	"net/http/pprof"
)

func (a *App) servePprof(ctx context.Context) error {
	if a.config.PprofAddr == "" {
		return nil
	}
	listener, err := tcp.Listen(ctx, "tcp", a.config.PprofAddr)
	if err != nil {
		return fmt.Errorf("cannot listen on %s; choose another --pprof-addr: %w", a.config.PprofAddr, err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/debug/pprof/", pprof.Index)
	routes.HandleFunc("/debug/pprof/profile", pprof.Profile)
	routes.HandleFunc("/debug/pprof/trace", pprof.Trace)
	a.serveHTTP(listener, routes, 0)
	a.config.Logger.Info("serving pprof", "url", "http://"+listener.Addr().String()+"/debug/pprof/")
	return nil
}
