package app

import (
	"context"
	"time"

	"tttd/internal/bot"
	"tttd/internal/cluster"
	"tttd/internal/host"
	"tttd/internal/lobby"
	"tttd/internal/rating"
	"tttd/internal/server"
	"tttd/internal/tournament"
	"tttd/room"
)

// serve makes every part, and starts them. They stop in the opposite order.
func (a *App) serve(ctx context.Context) error {
	config := a.config
	searches := bot.NewPool(config.Logger)
	theHost := &host.Host{Token: config.HostToken, Store: a.store}
	if err := theHost.Refresh(ctx); err != nil {
		return err
	}
	var bots *bot.Players
	rooms := room.Config{
		Store: a.store, MaxSpectators: config.MaxSpectators, ChatAllowed: theHost.ChatAllowed, Logger: config.Logger,
		OnChange: func(record room.Record) { bots.Notice(record) },
	}
	if a.node != nil {
		rooms.Store = a.node
	}
	a.rooms = room.NewRegistry(rooms)
	a.metrics.Gauge("tttd_rooms", "Rooms in memory.", a.rooms.Len)
	bots = bot.NewPlayers(searches, a.rooms.Act)

	var anyRoom tournament.Rooms = a.rooms
	lastOutage := func() (never time.Time) { return never }
	if a.node != nil {
		a.node.Serve(a.rooms)
		anyRoom, lastOutage = cluster.Rooms{Node: a.node}, a.node.LastLoss
		a.background(a.node.Watch)
		a.every(cluster.LookEvery, "read the host's decisions", theHost.Refresh)
		theHost.Spread = 3 * cluster.LookEvery
	}
	tournaments := tournament.NewService(a.store, anyRoom)
	theHost.Rooms, theHost.Tournaments = anyRoom, tournaments

	front := server.New(server.Config{
		Rooms: a.rooms, Store: a.store, Node: a.node, Analyst: bot.NewAnalyst(searches), Tournaments: tournaments, Host: theHost,
		Lobby:   &lobby.Lobby{Store: a.store, Rooms: anyRoom, Tournaments: tournaments},
		Metrics: a.metrics, Logger: config.Logger, Limits: config.Limits,
		PublicURL: config.PublicURL, LANHost: a.lanHost, TrustedProxies: config.TrustedProxies,
	})
	a.atClose(front.CloseSockets)
	a.atClose(a.rooms.Close)

	a.background(searches.Run)
	a.every(2*time.Second, "resume clocks", a.resumeClocks)
	director := tournament.NewDirector(tournaments, lastOutage)
	a.repeat(director.Pace, "run tournaments", a.asLeader(director.Step))
	a.every(500*time.Millisecond, "count rated games", a.asLeader(func(ctx context.Context) error {
		return rating.CountGames(ctx, a.store)
	}))
	a.every(time.Hour, "expire old data", func(ctx context.Context) error { return a.store.Expire(ctx, time.Now(), config.Retention) })
	a.serveHTTP(a.listener, front, 30*time.Second)
	return nil
}
