package app

import (
	"cmp"
	"context"
	"time"

	"tttd/internal/bots/bot"
	"tttd/internal/bots/search"
	"tttd/internal/mode"
	"tttd/internal/party/evening"
	"tttd/internal/party/host"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/rating"
	"tttd/internal/people/rival"
	"tttd/internal/transport/api"
	"tttd/internal/transport/cluster"
	"tttd/internal/views/call"
	"tttd/internal/views/lobby"
	"tttd/internal/views/push"
	"tttd/protocol"
	"tttd/room"
	"tttd/web"
)

const spectatorPace, answerWithin = 100 * time.Millisecond, 30 * time.Second

// everyRoom reaches rooms wherever they run.
type everyRoom interface {
	tournament.Rooms
	player.Rooms
	host.Rooms
}

// serve makes every part, and starts them. They stop in the opposite order.
func (a *App) serve(ctx context.Context) error {
	config := a.config
	directory, chat := player.NewDirectory(a.store), new(host.ChatSwitch)
	records := tournament.NewRecords(a.store, directory)
	names := player.Names{Directory: directory, Entrants: records, Setter: a.store}
	a.rooms = room.NewRegistry(room.Config{
		Store: a.store, Names: names, NewMode: mode.New, Book: search.Book{}, HasBots: true,
		MaxSpectators: config.MaxSpectators, SpectatorPace: spectatorPace,
		ChatAllowed: chat.IsOn, PlayTime: a.clock.Now, Logger: config.Logger,
	})
	a.metrics.Gauge("tttd_rooms", "Rooms in memory.", a.rooms.Len)
	a.metrics.Gauge("tttd_tournaments", "Running tournaments.", a.countRunningTournaments)

	var anyRoom everyRoom = a.rooms
	presence := player.NewPresence(directory, nil)
	if a.node != nil {
		a.node.Serve(a.rooms)
		anyRoom, presence = cluster.Rooms{Registry: a.rooms, Node: a.node}, player.NewPresence(directory, a.node.AskWhere)
		a.background(a.node.LetGoAfterLapses)
	}
	tournaments := tournament.NewService(records, anyRoom, presence, config.Logger)
	people := &player.People{Names: names, Presence: presence, Store: a.store, Hub: a.hub, Rooms: anyRoom, Tournaments: tournaments, Logger: config.Logger}
	evenings := &evening.Service{Store: a.store, Tournaments: tournaments, Rooms: anyRoom}
	theHost := &host.Host{
		Evenings: evenings, Token: config.HostToken, Store: a.store, Hub: a.hub, Chat: chat, People: people, Tournaments: tournaments, Rooms: anyRoom,
	}
	if err := theHost.Refresh(ctx); err != nil {
		return err
	}
	calls := &call.Calls{Store: a.store, Tournaments: records}
	theLobby := &lobby.Lobby{Calls: calls, Evenings: evenings, Store: a.store, Rooms: anyRoom, Tournaments: tournaments, People: people}
	rivals := &rival.Rivals{Store: a.store, People: people.Directory, Rooms: anyRoom}
	pusher := &push.Pusher{
		Store: a.store, Calls: calls, People: people, Say: web.Embedded().Say, OwnURL: a.ownURL(),
		Client: cmp.Or(config.PushClient, push.NewClient(config.PushNetworks)), Logger: config.Logger,
	}
	searches := bot.NewPool(config.Logger)
	bots := bot.NewPlayers(searches, a.actForBot)

	front := api.New(api.Config{
		Rooms: a.rooms, Store: a.store, Hub: a.hub, Node: a.node, Analyst: bot.NewAnalyst(),
		Tournaments: tournaments, Evenings: evenings, Host: theHost, Lobby: theLobby, Calls: calls, People: people,
		Metrics: a.metrics, Logger: config.Logger, Limits: config.Limits,
		PublicURL: config.PublicURL, LANHost: a.lanHost, TrustedProxies: config.TrustedProxies,
		AllowedOrigins: config.AllowedOrigins, Rivals: rivals, Push: pusher, HTTPSReady: a.httpsReady,
	})
	a.atClose(front.CloseSockets)
	a.atClose(a.rooms.Close)

	a.startChores()
	a.background(searches.Run)
	a.background(func(ctx context.Context) { bots.Follow(ctx, a.hub, a.store) })
	a.background(theHost.Follow)
	a.background(people.Follow)
	a.onOneNode(people.SpreadChanges)
	a.onOneNode(func(ctx context.Context) { tournaments.Direct(ctx, a.hub, a.clock.Now) })
	a.onOneNode(func(ctx context.Context) { evenings.Follow(ctx, a.hub) })
	a.onOneNode(func(ctx context.Context) { theLobby.WatchSeekers(ctx, a.hub) })
	a.onOneNode(func(ctx context.Context) { rating.Follow(ctx, a.hub, a.store) })
	a.onOneNode(func(ctx context.Context) { rivals.Count(ctx, a.hub) })
	a.onOneNode(func(ctx context.Context) { pusher.Follow(ctx, a.hub) })
	if config.Domain.Name != "" {
		if err := a.serveDomain(ctx, front); err != nil {
			return err
		}
	}
	a.serveHTTP(a.listener, front, answerWithin)
	return nil
}

func (a *App) actForBot(ctx context.Context, code, bot string, command protocol.Command) error {
	err := a.rooms.Act(ctx, code, bot, command)
	if err == nil && command.Type == protocol.CommandMove {
		a.metrics.BotMoved()
	}
	return err
}

// countRunningTournaments gives 0 if the store is in trouble, so that the other metrics are still served.
func (a *App) countRunningTournaments() int {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	n, _ := a.store.CountRunningTournaments(ctx)
	return n
}
