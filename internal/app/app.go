// Package app is what the tttd program adds to package server: it listens, gets certificates, and says where it can be reached.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"tttd/internal/process/lifetime"
	"tttd/internal/transport/certs"
	"tttd/server"
)

// answerWithin is how long a request may take, unless it becomes a websocket.
const answerWithin = 30 * time.Second

// Config is the program's settings. [Start] fills in the server's LANHost and Ready, and its AdvertiseAddr if that is empty.
type Config struct {
	server.Config
	// Addr is where to listen. If it is empty, the program finds a port on every interface.
	Addr string
	// Listener, if set, is served in place of Addr. Its addresses must be TCP's.
	Listener net.Listener
	// Domain is served beside Addr, if it has a name. It needs DataDir and PublicURL.
	Domain Domain
	MDNS   bool
	// MetricsAddr and PprofAddr, if set, serve the metrics and Go's profiler with no token.
	MetricsAddr, PprofAddr string
}

// An App is a server with its listeners.
type App struct {
	config   Config
	life     lifetime.Group
	listener net.Listener
	// movedFrom is the port that was wanted, if it was taken.
	movedFrom int
	server    *server.Server
	// keeper is nil with no domain.
	keeper *certs.Keeper
	failed chan error
}

// Start returns once the server takes connections. A PublicURL must end in a slash.
func Start(ctx context.Context, config Config) (*App, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Limits = cmp.Or(config.Limits, server.DefaultLimits())
	a := &App{config: config, life: lifetime.Group{Logger: config.Logger}, failed: make(chan error, 1)}
	for _, step := range []func(context.Context) error{
		a.listen, a.openServer, a.rememberPort, a.rememberHostLink, a.serve, a.answerMDNS, a.serveMetrics, a.servePprof,
	} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	return a, nil
}

// Failed delivers an error if the server can no longer take connections.
func (a *App) Failed() <-chan error { return a.failed }

// Close stops listening, and then closes the server.
func (a *App) Close() error { return a.life.Close() }

func (a *App) openServer(ctx context.Context) (err error) {
	config := a.config.Config
	config.LANHost, config.Ready = a.lanHost, a.httpsReady
	if config.DatabaseURL != "" && config.AdvertiseAddr == "" {
		if config.AdvertiseAddr, err = a.addressForNodes(); err != nil {
			return err
		}
	}
	if a.server, err = server.Open(ctx, config); err != nil {
		return err
	}
	a.life.OnClose(a.server.Close)
	return nil
}

func (a *App) serve(ctx context.Context) error {
	if a.config.Domain.Name != "" {
		if err := a.serveDomain(ctx); err != nil {
			return err
		}
	}
	a.serveHTTP(a.listener, a.server, answerWithin)
	return nil
}

func (a *App) serveHTTP(listener net.Listener, handler http.Handler, answerWithin time.Duration) {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: a.config.Limits.RequestWithin,
		ReadTimeout:       a.config.Limits.RequestWithin,
		WriteTimeout:      answerWithin,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          slog.NewLogLogger(a.config.Logger.Handler(), slog.LevelWarn),
	}
	if a.config.Domain.Name != "" { // every scanner on the internet fails a handshake
		web.ErrorLog = slog.NewLogLogger(a.config.Logger.Handler(), slog.LevelDebug)
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			select {
			case a.failed <- err:
			default:
			}
		}
	})
	a.life.Defer(func() {
		// Browsers open connections that they never use, and Shutdown would wait for those.
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		if web.Shutdown(ctx) != nil {
			_ = web.Close()
		}
		serving.Wait()
	})
}
