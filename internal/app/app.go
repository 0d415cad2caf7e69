// Package app is what the tttd program adds to package server: it listens on ports, gets
// certificates, and tells the user where the server can be reached. Begin at [Start].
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

// answerWithin is how long the server has to answer a request, unless that becomes a websocket.
const answerWithin = 30 * time.Second

// Config is the program's settings. [Start] fills in Ready. It also fills in LANAddresses, and in a
// cluster AdvertiseAddr, if they are not set.
type Config struct {
	server.Config
	// Addr is where to listen. If it is empty, the program takes the first free port from
	// the one that it last chose, or from 8080: on every interface, or with a Domain on 127.0.0.1
	// alone.
	Addr string
	// Listener, if set, is served in place of Addr. Its addresses must be of type [*net.TCPAddr].
	Listener net.Listener
	// Domain, if it has a name, is served over https as well as Addr. It needs DataDir and
	// PublicURL.
	Domain Domain
	// MDNS makes the server answer to tttd.local on the local network.
	MDNS bool
	// MetricsAddr and PprofAddr, if set, are where the metrics and Go's profiler are served with no
	// token.
	MetricsAddr, PprofAddr string
}

// An App is a running [server.Server] with its listeners. [Start] makes it, and [App.Close] stops
// it.
type App struct {
	config   Config
	life     lifetime.Group
	listener net.Listener
	// movedFrom is the usual port if that was taken and another was chosen, and otherwise 0.
	movedFrom int
	server    *server.Server
	// keeper has the domain's certificate. It is nil if there is no domain.
	keeper *certs.Keeper
	failed chan error
}

// Start opens the server and its listeners, and returns once it takes connections. If
// config.PublicURL is set, it must end in a slash.
func Start(ctx context.Context, config Config) (*App, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Limits = cmp.Or(config.Limits, server.DefaultLimits())
	a := &App{config: config, life: lifetime.Group{Logger: config.Logger}, failed: make(chan error, 1)}
	for _, step := range []func(context.Context) error{
		a.listen, a.openServer, a.rememberPort, a.rememberHostLink, a.serve, a.answerMDNS, a.serveMetrics, a.servePprof, a.announce,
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
	config.Ready = a.httpsReady
	if config.LANAddresses == nil {
		config.LANAddresses = a.addressesForGuests
	}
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

// serveHTTP serves a listener in the background until the app closes. An answerWithin of 0 is no
// limit.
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
		// The wait is short, as browsers open connections that they never use, and Shutdown would
		// wait for those.
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		if web.Shutdown(ctx) != nil {
			_ = web.Close()
		}
		serving.Wait()
	})
}
