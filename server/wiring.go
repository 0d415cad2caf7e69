package server

import (
	"cmp"
	"context"
	"time"

	"tttd/internal/bots/bot"
	"tttd/internal/bots/search"
	"tttd/internal/mode"
	"tttd/internal/party/audience"
	"tttd/internal/party/evening"
	"tttd/internal/party/host"
	"tttd/internal/party/season"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/people/progress"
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

// spectatorPace gives spectators ten states a second at most; see [room.Config.SpectatorPace].
const spectatorPace = 100 * time.Millisecond

// everyRoom is what the server's parts need of rooms, on whichever node a room runs. It is the
// registry on a single server, and [cluster.Rooms] in a cluster.
type everyRoom interface {
	tournament.Rooms
	player.Rooms
	host.Rooms
}

// startParts makes the server's parts, connects them, and starts their workers. [Server.Close]
// stops them in the opposite order.
func (s *Server) startParts(ctx context.Context) error {
	config := s.config
	directory, chat := player.NewDirectory(s.store), new(host.ChatSwitch)
	records := tournament.NewRecords(s.store, directory)
	names := player.Names{Directory: directory, Entrants: records, Setter: s.store}
	s.rooms = room.NewRegistry(room.Config{
		Store: s.store, Names: names, NewMode: mode.New, Book: search.Book{}, HasBots: true,
		MaxSpectators: config.MaxSpectators, SpectatorPace: spectatorPace,
		ChatAllowed: chat.IsOn, PlayTime: s.clock.Now, Logger: config.Logger,
	})
	s.metrics.Gauge("tttd_rooms", "Rooms in memory.", s.rooms.Len)
	s.metrics.Gauge("tttd_tournaments", "Running tournaments.", s.countRunningTournaments)

	var anyRoom everyRoom = s.rooms
	presence := player.NewPresence(directory, nil)
	if s.node != nil {
		s.node.Serve(s.rooms)
		anyRoom, presence = cluster.Rooms{Registry: s.rooms, Node: s.node}, player.NewPresence(directory, s.node.QueryPresence)
		s.life.Go(s.node.UnloadRoomsOnLeaseLoss)
	}
	tournaments := tournament.NewService(records, anyRoom, presence, config.Logger)
	people := &player.People{Names: names, Presence: presence, Store: s.store, Hub: s.hub, Rooms: anyRoom, Tournaments: tournaments, Logger: config.Logger}
	evenings := &evening.Service{Store: s.store, Tournaments: tournaments, Rooms: anyRoom}
	seasons := &season.Seasons{Store: s.store, People: directory}
	theHost := &host.Host{
		Seasons:  seasons,
		Evenings: evenings, Token: config.HostToken, Store: s.store, Hub: s.hub, Chat: chat, People: people, Tournaments: tournaments, Rooms: anyRoom,
	}
	if err := theHost.Refresh(ctx); err != nil {
		return err
	}
	calls := &call.Calls{Store: s.store, Tournaments: records}
	theLobby := &lobby.Lobby{Calls: calls, Evenings: evenings, Store: s.store, Rooms: anyRoom, Tournaments: tournaments, People: people}
	rivals := &rival.Rivals{Store: s.store, People: people.Directory, Rooms: anyRoom}
	pusher := &push.Pusher{
		Store: s.store, Calls: calls, People: people, Say: web.Embedded().Say, PublicURL: config.PublicURL,
		Client: cmp.Or(config.PushClient, push.NewClient(config.PushNetworks)), Logger: config.Logger,
	}
	searches := bot.NewPool(config.Logger)
	bots := bot.NewPlayers(searches, s.actForBot)

	s.front = api.New(api.Config{
		Rooms: s.rooms, Store: s.store, Hub: s.hub, Node: s.node, Analyst: bot.NewAnalyst(),
		Tournaments: tournaments, Evenings: evenings, Host: theHost, Lobby: theLobby, Calls: calls, People: people,
		Seasons: seasons, Audience: audience.New(s.store, records, s.hub), Progress: progress.Keeper{Store: s.store},
		Metrics: s.metrics, Logger: config.Logger, Limits: config.Limits,
		PublicURL: s.publicURL, LANAddresses: config.LANAddresses, TrustedProxies: config.TrustedProxies,
		AllowedOrigins: config.AllowedOrigins, Rivals: rivals, Push: pusher, Ready: config.Ready,
	})
	s.life.Defer(s.front.CloseSockets)
	s.life.Defer(s.rooms.Close)

	s.startChores()
	s.life.Go(searches.Run)
	s.life.Go(func(ctx context.Context) { bots.Follow(ctx, s.hub, s.store) })
	s.life.Go(theHost.Follow)
	s.life.Go(people.Follow)
	s.onOneNode(people.SpreadChanges)
	s.onOneNode(func(ctx context.Context) { tournaments.Direct(ctx, s.hub, s.clock.Now) })
	s.onOneNode(func(ctx context.Context) { evenings.Follow(ctx, s.hub) })
	s.onOneNode(func(ctx context.Context) { evenings.KeepCounting(ctx, s.hub) })
	s.onOneNode(func(ctx context.Context) { theLobby.WatchSeekers(ctx, s.hub) })
	s.onOneNode(func(ctx context.Context) { rating.Follow(ctx, s.hub, s.store) })
	s.onOneNode(func(ctx context.Context) { pusher.Follow(ctx, s.hub) })
	s.onOneNode(func(ctx context.Context) { s.supplyRehearsals(ctx, evenings) })
	return nil
}

func (s *Server) actForBot(ctx context.Context, code, bot string, command protocol.Command) error {
	err := s.rooms.Act(ctx, code, bot, command)
	if err == nil && command.Type == protocol.CommandMove {
		s.metrics.BotMoved()
	}
	return err
}

// countRunningTournaments supplies the metric tttd_tournaments. It gives 0 if the store fails, so
// that the other metrics are still served.
func (s *Server) countRunningTournaments() int {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	n, _ := s.store.CountRunningTournaments(ctx)
	return n
}
