// Package server is the whole of tttd as an [http.Handler]: its pages, API, websockets, bots and
// storage.
//
// [Open] a server, mount it at the path of its public URL, and [Server.Close] it when the program
// ends. It listens on nothing by itself, and leaves the process's signals, default logger and
// garbage collector alone. Give your site a mux of its own: the Prometheus client links in package
// expvar, which adds /debug/vars to [http.DefaultServeMux].
//
// For the game's rules alone, see package engine. For rooms with no HTTP around them, see package
// room.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"

	"tttd/internal/process/lifetime"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/outage"
	"tttd/internal/storage/store"
	"tttd/internal/transport/api"
	"tttd/internal/transport/cluster"
	"tttd/internal/transport/metrics"
	"tttd/protocol"
	"tttd/room"
)

// A Server is a running tttd, made by [Open]. It is an [http.Handler], and serves many requests at
// once. To see how its parts fit together, read startParts in wiring.go.
type Server struct {
	config Config
	// publicURL is nil if the config has none.
	publicURL *url.URL
	life      lifetime.Group
	front     *api.Server

	metrics *metrics.Metrics
	hub     *hub.Hub
	clock   *outage.Clock
	store   *store.Store
	rooms   *room.Registry
	// node is nil unless the server is part of a cluster.
	node *cluster.Node
}

// Open opens the storage, migrating it if need be, and starts the server's workers. The context
// bounds only the start, and not the server's life. Open fails if the config is invalid, or another
// server is using the data directory.
func Open(ctx context.Context, config Config) (*Server, error) {
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Limits = cmp.Or(config.Limits, DefaultLimits())
	if config.LANAddresses == nil {
		config.LANAddresses = func() []LANAddress { return nil }
	}
	s := &Server{config: config, life: lifetime.Group{Logger: config.Logger}, metrics: metrics.New(), clock: new(outage.Clock)}
	s.hub = hub.New(config.Logger)
	if config.DatabaseURL != "" {
		s.hub = hub.NewForCluster(config.Logger)
	}
	s.hub.Drop = config.DropEvent
	for _, step := range []func(context.Context) error{s.checkConfig, s.openStore, s.findHostToken, s.joinCluster, s.startParts} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	return s, nil
}

// ServeHTTP serves every page, route and websocket. A request's path may or may not begin with the
// path of the public URL, so [http.StripPrefix] is not needed.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.front.ServeHTTP(w, r) }

// HostToken returns the host's secret. Opening the page "host#TOKEN" signs a browser in as the
// host.
func (s *Server) HostToken() string { return s.config.HostToken }

// LANHost returns which of [Config.LANAddresses] is in invites now, as HOST:PORT, or "".
func (s *Server) LANHost() string { return s.front.LANHost() }

// Metrics returns a handler for Prometheus. Unlike the server's own /metrics, it asks for no token.
func (s *Server) Metrics() http.Handler { return s.metrics.Handler() }

// Close finishes pending commits, tells every websocket to reconnect, and releases the storage.
// Shut the [http.Server] down first, as later requests fail. A second call does nothing.
func (s *Server) Close() error { return s.life.Close() }

func (s *Server) checkConfig(context.Context) (err error) {
	if s.config.DatabaseURL != "" && s.config.DataDir != "" {
		return errors.New("games are kept in a DataDir or at a DatabaseURL; choose one")
	}
	if s.config.HostToken != "" {
		if _, err := protocol.PlayerID(s.config.HostToken); err != nil {
			return fmt.Errorf("the host's token: %w", err)
		}
	}
	if s.config.PublicURL != "" {
		s.publicURL, err = ParsePublicURL(s.config.PublicURL)
	}
	return err
}

func (s *Server) openStore(ctx context.Context) (err error) {
	config := store.Config{Logger: s.config.Logger, Hub: s.hub, OnBatch: s.metrics.Committed}
	switch {
	case s.config.DatabaseURL != "":
		s.store, err = store.OpenPostgres(ctx, s.config.DatabaseURL, config)
	case s.config.DataDir != "":
		s.store, err = s.openDataDir(ctx, config)
	default:
		s.store, err = store.OpenMemory(ctx, config)
	}
	if err != nil {
		return err
	}
	s.life.OnClose(s.store.Close)
	return nil
}

func (s *Server) openDataDir(ctx context.Context, config store.Config) (*store.Store, error) {
	dir := s.config.DataDir
	lock, err := datadir.Lock(dir)
	if err != nil {
		return nil, err
	}
	s.life.OnClose(lock.Close)
	if err := datadir.BackUpBeforeUpgrade(ctx, dir, s.config.Logger); err != nil {
		return nil, err
	}
	return store.OpenSQLite(ctx, datadir.DatabasePath(dir), config)
}

// findHostToken fills in a missing HostToken with the stored token, and makes and stores a token at
// the first start.
func (s *Server) findHostToken(ctx context.Context) (err error) {
	switch config := &s.config; {
	case config.HostToken != "":
	case config.DatabaseURL != "":
		config.HostToken, err = s.store.SettingOr(ctx, store.HostTokenSetting, protocol.NewToken())
	default:
		config.HostToken = cmp.Or(datadir.ReadValue(config.DataDir, datadir.HostTokenFile), protocol.NewToken())
		err = datadir.WriteValue(config.DataDir, datadir.HostTokenFile, config.HostToken)
	}
	return err
}
