// Package api is tttd's front: routes, who is calling, and limits. It holds no game logic.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"tttd/internal/bot"
	"tttd/internal/call"
	"tttd/internal/cluster"
	"tttd/internal/contract"
	"tttd/internal/host"
	"tttd/internal/hub"
	"tttd/internal/live"
	"tttd/internal/lobby"
	"tttd/internal/metrics"
	"tttd/internal/player"
	"tttd/internal/socket"
	"tttd/internal/store"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
	"tttd/web"
)

// Config is what a server stands on.
type Config struct {
	Rooms       *room.Registry
	Store       *store.Store
	Hub         *hub.Hub
	Analyst     *bot.Analyst
	Lobby       *lobby.Lobby
	Calls       *call.Calls
	Tournaments *tournament.Service
	Host        *host.Host
	People      *player.People
	// Node is nil for a single server.
	Node    *cluster.Node
	Metrics *metrics.Metrics
	Logger  *slog.Logger
	Limits  Limits

	// PublicURL is nil unless it is set, and then its path ends in a slash.
	PublicURL *url.URL
	// LANHost returns the host and port by which other devices reach this server, or "".
	LANHost        func() string
	TrustedProxies []netip.Prefix
}

// A Server is an [http.Handler]. Call [Server.CloseSockets] when it stops.
type Server struct {
	Config
	routes    *http.ServeMux
	site      *web.Site
	addresses *addressLimits
	codes     triedCodes
	sockets   *socket.Set
	feeds     *live.Feeds
}

// New returns a server.
func New(config Config) *Server {
	s := &Server{Config: config, routes: http.NewServeMux(), site: web.Embedded(), addresses: newAddressLimits(config.Limits, config.Logger)}
	s.codes, s.feeds = newTriedCodes(), live.New(config.Hub)
	s.sockets = &socket.Set{
		Most: s.Limits.Connections, JoinWithin: s.Limits.JoinWithin, PingEvery: s.Limits.PingEvery, PongWithin: s.Limits.PongWithin,
		NewFrameLimit: s.newFrameLimit, Connect: s.addresses.connect, Disconnect: s.addresses.disconnect, NoteRefusal: s.noteRefusal,
	}
	s.Metrics.Gauge("tttd_connections", "Open websockets.", s.sockets.Len)
	for _, route := range s.api() {
		s.routes.Handle(route.Pattern, s.answer(s.guard(route.Needs, route.handle)))
	}
	// These serve our own pages. They are no part of the API, and may change in any release.
	s.routes.Handle("GET /api/screens", s.answer(s.servePageSocket))
	s.routes.Handle("GET /"+secretPath, s.answer(s.restoreSecret))
	s.routes.Handle("PUT /"+secretPath, s.answer(s.keepSecret))
	for pattern, page := range pages {
		s.routes.Handle(pattern, s.page(page, http.StatusOK))
	}
	s.routes.Handle("POST /node/rooms/{code}/orders", s.answer(s.orderFromNode))
	s.routes.Handle("POST /node/presence", s.answer(s.whereForNode))
	s.routes.Handle("GET /assets/", s.site)
	s.routes.Handle("/api/", s.answer(s.unknownRoute))
	s.routes.Handle("/", s.page("missing", http.StatusNotFound))
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := s.checkHostAndOrigin(r); err != nil && !s.Node.IsFromNode(r) {
		s.refuse(w, err)
		return
	}
	// A proxy may or may not strip the public path, so both forms are served.
	switch prefix := strings.TrimSuffix(s.basePath(), "/"); {
	case prefix != "" && r.URL.Path == prefix:
		http.Redirect(w, r, s.basePath(), http.StatusFound)
	case prefix != "" && strings.HasPrefix(r.URL.Path, s.basePath()):
		http.StripPrefix(prefix, s.routes).ServeHTTP(w, r)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, refusal error, begin func(*socket.Conn) socket.Handler) error {
	return s.sockets.Accept(w, r, s.clientAddress(r), refusal, begin)
}

// CloseSockets closes every socket with 1012 after its queued frames, and waits for them to end.
func (s *Server) CloseSockets() {
	s.sockets.Close()
	s.feeds.Wait()
}

func (s *Server) unknownRoute(_ http.ResponseWriter, r *http.Request) error {
	return protocol.Errorf(protocol.CodeNotFound, "there is no %s on this path; /api/v1/openapi.json lists the routes", r.Method)
}

func (s *Server) openAPI(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, contract.OpenAPI(Routes()))
}

func (s *Server) schema(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, contract.Schema())
}

func (s *Server) metrics(w http.ResponseWriter, r *http.Request) error {
	s.Metrics.Handler().ServeHTTP(w, r)
	return nil
}

func (s *Server) alive(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, contract.Health{Status: "ok"})
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if err := s.Store.Ready(ctx); err != nil {
		return protocol.Errorf(protocol.CodeUnavailable, "the server cannot store changes")
	}
	return s.alive(w, r)
}
