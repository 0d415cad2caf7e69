// Package app puts a whole server together, starts it and stops it in the right order.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/outage"
	"tttd/internal/storage/store"
	"tttd/internal/transport/certs"
	"tttd/internal/transport/cluster"
	"tttd/internal/transport/limit"
	"tttd/internal/transport/metrics"
	"tttd/room"
)

// Config is a server's settings.
type Config struct {
	// Addr is where to listen. If it is empty, the server finds a port on every interface.
	Addr string
	// Listener, if set, is served in place of Addr. Its addresses must be TCP's.
	Listener net.Listener
	// DataDir holds what is kept. If it is empty, nothing is.
	DataDir string
	// DatabaseURL makes the server a node of a cluster, with no data directory. Others reach it at AdvertiseAddr.
	DatabaseURL, AdvertiseAddr string
	PublicURL                  *url.URL
	TrustedProxies             []netip.Prefix
	// Domain is served beside Addr, if it has a name. It needs DataDir and PublicURL.
	Domain Domain
	// AllowedOrigins and PushNetworks are as in [api.Config] and [push.NewClient].
	AllowedOrigins []string
	PushNetworks   []netip.Prefix
	// Retention is how long games are kept; zero is for ever.
	Retention     time.Duration
	MaxSpectators int
	Limits        limit.Limits
	// HostToken is made at the first start if it is empty.
	HostToken string
	MDNS      bool
	// MetricsAddr and PprofAddr, if set, serve those with no token.
	MetricsAddr, PprofAddr string
	Logger                 *slog.Logger
	// PushClient, if set, reaches push services in place of the network.
	PushClient *http.Client
	// LoseHint is as in [hub.Hub].
	LoseHint func(hub.Hint) bool
}

// An App is a running server.
type App struct {
	config   Config
	data     *dataDir
	listener net.Listener
	// movedFrom is the port that was wanted, if it was taken.
	movedFrom int
	metrics   *metrics.Metrics
	hub       *hub.Hub
	clock     *outage.Clock
	store     *store.Store
	rooms     *room.Registry
	node      *cluster.Node // nil for a single server
	keeper    *certs.Keeper // nil with no domain

	failed chan error
	// closers run in reverse order.
	closers []func() error
}

// Start returns once the server takes connections.
func Start(ctx context.Context, config Config) (*App, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Limits = cmp.Or(config.Limits, limit.Default())
	a := &App{config: config, metrics: metrics.New(), hub: hub.New(config.Logger), clock: new(outage.Clock), failed: make(chan error, 1)}
	if config.DatabaseURL != "" {
		a.hub = hub.NewForCluster(config.Logger)
	}
	a.hub.Lose = config.LoseHint
	for _, step := range []func(context.Context) error{
		a.openData, a.listen, a.openStore, a.findHostToken, a.rememberHostLink, a.joinCluster, a.serve, a.answerMDNS, a.serveMetrics, a.servePprof,
	} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, a.Close())
		}
	}
	return a, nil
}

// Failed delivers an error if the server can no longer take connections.
func (a *App) Failed() <-chan error { return a.failed }

// Close finishes pending commits, closes sockets with 1012 and releases the data directory.
func (a *App) Close() error {
	var errs []error
	for _, closer := range slices.Backward(a.closers) {
		errs = append(errs, closer())
	}
	a.closers = nil
	return errors.Join(errs...)
}

func (a *App) onClose(closer func() error) { a.closers = append(a.closers, closer) }

func (a *App) atClose(closer func()) {
	a.onClose(func() error {
		closer()
		return nil
	})
}

func (a *App) openData(context.Context) (err error) {
	a.data, err = openDataDir(a.config.DataDir)
	if err == nil {
		a.onClose(a.data.close)
	}
	return err
}

func (a *App) openStore(ctx context.Context) (err error) {
	config := store.Config{Logger: a.config.Logger, Hub: a.hub, OnBatch: a.metrics.Committed}
	switch {
	case a.config.DatabaseURL != "":
		a.store, err = store.OpenPostgres(ctx, a.config.DatabaseURL, config)
	case a.config.DataDir == "":
		a.store, err = store.OpenMemory(ctx, config)
	default:
		if err := a.backUpBeforeUpgrade(ctx); err != nil {
			return err
		}
		a.store, err = store.OpenSQLite(ctx, DatabasePath(a.config.DataDir), config)
	}
	if err == nil {
		a.onClose(a.store.Close)
	}
	return err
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
	a.atClose(func() {
		// Browsers open connections that they never use, and Shutdown would wait for those.
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		defer cancel()
		if web.Shutdown(ctx) != nil {
			_ = web.Close()
		}
		serving.Wait()
	})
}
