// Package api is the server's HTTP front. It routes requests and websockets, finds out who is
// calling, applies the limits, and calls the other packages. It holds no game logic.
//
// The table of routes is in routes.go, and respond.go shows the way of every request.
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

	"golang.org/x/time/rate"

	"tttd/internal/bots/bot"
	"tttd/internal/party/audience"
	"tttd/internal/party/evening"
	"tttd/internal/party/host"
	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/progress"
	"tttd/internal/people/rival"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/transport/cluster"
	"tttd/internal/transport/contract"
	"tttd/internal/transport/limit"
	"tttd/internal/transport/metrics"
	"tttd/internal/transport/socket"
	"tttd/internal/views/call"
	"tttd/internal/views/live"
	"tttd/internal/views/lobby"
	"tttd/internal/views/push"
	"tttd/internal/views/screen"
	"tttd/protocol"
	"tttd/room"
	"tttd/web"
)

// Config has the services that the handlers call, and the server's settings.
type Config struct {
	Rooms       *room.Registry
	Store       Store
	Hub         *hub.Hub
	Analyst     *bot.Analyst
	Lobby       *lobby.Lobby
	Calls       *call.Calls
	Evenings    *evening.Service
	Seasons     *season.Seasons
	Audience    *audience.Audience
	Progress    progress.Keeper
	Tournaments *tournament.Service
	Host        *host.Host
	People      *player.People
	Rivals      *rival.Rivals
	Push        *push.Pusher
	// Node is this server's membership of a cluster, or nil for a single server.
	Node    *cluster.Node
	Metrics *metrics.Metrics
	Logger  *slog.Logger
	Limits  limit.Limits

	// Ready, if set, returns a further reason why /readyz should fail, or nil.
	Ready func() error
	// PublicURL, if set, is the address that guests use. Its path must end in a slash.
	PublicURL *url.URL
	// LANAddresses returns the addresses by which other devices may reach this server, best first.
	LANAddresses func() []screen.Address
	// TrustedProxies are the addresses whose X-Forwarded headers are believed.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are the other sites whose pages may use the server, spelt as in an Origin
	// header.
	AllowedOrigins []string
}

// A Server is the [http.Handler] for the API, the websockets and the pages. Its Config must not
// change after [New]. Call [Server.CloseSockets] when it stops.
type Server struct {
	Config
	routes    *http.ServeMux
	site      *web.Site
	addresses *limit.Addresses
	gate      *gate.Gate
	codes     triedCodes
	sockets   *socket.Set
	feeds     *live.Feeds
	// panicLog keeps a bug that every page meets from filling the log.
	panicLog rate.Sometimes
}

// New returns a server with all its routes in place.
func New(config Config) *Server {
	s := &Server{Config: config, routes: http.NewServeMux(), site: web.Embedded(), addresses: limit.NewAddresses(config.Limits, config.Logger)}
	s.panicLog.Interval = time.Minute
	s.codes, s.gate = newTriedCodes(), gate.New()
	s.feeds = live.New(config.Hub, s.gate, config.Logger)
	s.sockets = &socket.Set{Limits: s.addresses, NoteRefusal: s.noteRefusal, Logger: config.Logger}
	s.Metrics.Gauge("tttd_connections", "Open websockets.", s.sockets.Len)
	for _, route := range slices.Concat(s.api(), s.internalRoutes()) {
		s.routes.Handle(route.Pattern, s.serve(route))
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
	if s.handleCORS(w, r) {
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

// CloseSockets closes every websocket with code 1012 (restart) after its queued frames, and waits
// for the sockets and their feeds to end.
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
	if s.Ready != nil {
		if err := s.Ready(); err != nil {
			return nil, protocol.Errorf(protocol.CodeUnavailable, "%v", err)
		}
	}
	return alive(r)
}
