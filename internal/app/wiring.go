package app

import (
	"context"
	"time"

	"tttd/internal/bot"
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
	a.rooms = room.NewRegistry(room.Config{
		Store: a.store, MaxSpectators: config.MaxSpectators, ChatAllowed: theHost.ChatAllowed, Logger: config.Logger,
		OnChange: func(record room.Record) { bots.Notice(record) },
	})
	a.metrics.Gauge("tttd_rooms", "Rooms in memory.", a.rooms.Len)
	bots = bot.NewPlayers(searches, a.rooms.Act)
	tournaments := tournament.NewService(a.store, a.rooms)
	theHost.Rooms, theHost.Tournaments = a.rooms, tournaments

	front := server.New(server.Config{
		Rooms: a.rooms, Store: a.store, Analyst: bot.NewAnalyst(searches), Tournaments: tournaments, Host: theHost,
		Lobby:   &lobby.Lobby{Store: a.store, Rooms: a.rooms, Tournaments: tournaments},
		Metrics: a.metrics, Logger: config.Logger, Limits: config.Limits,
		PublicURL: config.PublicURL, LANHost: a.lanHost, TrustedProxies: config.TrustedProxies,
	})
	a.atClose(front.CloseSockets)
	a.atClose(a.rooms.Close)

	a.background(searches.Run)
	a.every(2*time.Second, "resume clocks", a.resumeClocks)
	a.every(500*time.Millisecond, "count rated games", func(ctx context.Context) error { return rating.CountGames(ctx, a.store) })
	a.every(500*time.Millisecond, "run tournaments", tournament.NewDirector(tournaments).Direct)
	a.every(time.Hour, "expire old data", func(ctx context.Context) error { return a.store.Expire(ctx, time.Now(), config.Retention) })
	a.serveHTTP(a.listener, front, 30*time.Second)
	return nil
}
