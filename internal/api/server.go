// Package api is tttd's front: routes, who is calling, and limits. It holds no game logic.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"tttd/internal/bot"
	"tttd/internal/call"
	"tttd/internal/cluster"
	"tttd/internal/contract"
	"tttd/internal/host"
	"tttd/internal/hub"
	"tttd/internal/limit"
	"tttd/internal/live"
	"tttd/internal/lobby"
	"tttd/internal/metrics"
	"tttd/internal/player"
	"tttd/internal/push"
	"tttd/internal/rival"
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
	Rivals      *rival.Rivals
	Push        *push.Pusher
	// Node is nil for a single server.
	Node    *cluster.Node
	Metrics *metrics.Metrics
	Logger  *slog.Logger
	Limits  limit.Limits

	// PublicURL is nil unless it is set, and then its path ends in a slash.
	PublicURL *url.URL
	// LANHost returns the host and port by which other devices reach this server, or "".
	LANHost        func() string
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites whose pages may use the server, as browsers name them.
	AllowedOrigins []string
}

// A Server is an [http.Handler]. Call [Server.CloseSockets] when it stops.
type Server struct {
	Config
	routes    *http.ServeMux
	site      *web.Site
	addresses *limit.Addresses
	codes     triedCodes
	sockets   *socket.Set
	feeds     *live.Feeds
}

// New returns a server.
func New(config Config) *Server {
	s := &Server{Config: config, routes: http.NewServeMux(), site: web.Embedded(), addresses: limit.NewAddresses(config.Limits, config.Logger)}
	s.codes, s.feeds = newTriedCodes(), live.New(config.Hub)
	s.sockets = &socket.Set{Limits: s.addresses, NoteRefusal: s.noteRefusal}
	s.Metrics.Gauge("tttd_connections", "Open websockets.", s.sockets.Len)
	for _, route := range slices.Concat(s.api(), s.eveningRoutes(), s.pushRoutes()) {
		s.routes.Handle(route.Pattern, s.serve(route.Route, route.handle))
	}
	// These are for our own pages and nodes. They are no part of the API, and may change in any release.
	for pattern, handle := range map[string]handler{
		"GET /api/screens": s.followScreens, "GET /" + secretPath: s.restoreSecret, "PUT /" + secretPath: s.keepSecret, "/api/": unknownRoute,
		"GET /api/screens/lessons/{variant}": lessonOf,
		"POST /node/rooms/{code}/orders":     fromNode(s, s.obey), "POST /node/presence": fromNode(s, s.whereHere),
	} {
		s.routes.Handle(pattern, s.serve(contract.Route{Pattern: pattern}, handle))
	}
	for pattern, page := range pages {
		s.routes.Handle(pattern, s.page(page, http.StatusOK))
	}
	s.routes.Handle("GET /assets/", s.site)
	s.routes.HandleFunc("GET /notifier.js", s.site.ServeWorker)
	s.routes.Handle("/", s.page("missing", http.StatusNotFound))
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if err := s.checkHostAndOrigin(r); err != nil && !s.Node.IsFromNode(r) {
		s.refuse(w, err)
		return
	}
	if s.answerAllowedOrigin(w, r) {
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

// CloseSockets closes every socket with 1012 after its queued frames, and waits for them to end.
func (s *Server) CloseSockets() {
	s.sockets.Close()
	s.feeds.Wait()
}

func unknownRoute(r *request) (any, error) {
	return nil, protocol.Errorf(protocol.CodeNotFound, "there is no %s on this path; /api/v1/openapi.json lists the routes", r.Method)
}

func openAPI(*request) (any, error) { return contract.OpenAPI(Routes()), nil }

func schema(*request) (any, error) { return contract.Schema(), nil }

func (s *Server) metrics(r *request) (any, error) {
	return rawAnswer(func(w http.ResponseWriter) error {
		s.Metrics.Handler().ServeHTTP(w, r.Request)
		return nil
	}), nil
}

func alive(*request) (any, error) { return contract.Health{Status: "ok"}, nil }

func (s *Server) ready(r *request) (any, error) {
	ctx, cancel := context.WithTimeout(r.ctx, 2*time.Second)
	defer cancel()
	if s.Store.Ready(ctx) != nil {
		return nil, protocol.Errorf(protocol.CodeUnavailable, "the server cannot store changes")
	}
	return alive(r)
}
