package server

import (
	"context"
	"errors"
	"sync"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
)

// unplayedLifetime is how long a room in which nobody ever moved is kept after its last use.
const unplayedLifetime = 24 * time.Hour

// emptyGameLifetime is how long a game in which nobody moved is kept after its end.
const emptyGameLifetime = time.Hour

// unusedNameLifetime is how long a name is kept for a player who has no room, game, place in a
// tournament, device code or second device.
const unusedNameLifetime = 30 * 24 * time.Hour

// startChores starts the background upkeep that every server does, in a cluster too.
func (s *Server) startChores() {
	s.life.Go(s.hub.SweepPeriodically)
	s.life.Go(func(ctx context.Context) { s.clock.Run(ctx, s.noteOutage) })
	s.life.Go(func(ctx context.Context) { s.clock.WatchStore(ctx, s.store) })
	s.life.Go(func(ctx context.Context) { s.hub.Follow(ctx, "load forgotten rooms", nil, s.loadForgottenRooms) })
	s.life.Go(func(ctx context.Context) { s.hub.Serve(ctx, "expire old data", hub.NewInbox(), s.expire) })
	s.life.Go(func(ctx context.Context) { s.hub.Serve(ctx, "look for damage", hub.NewInbox(), s.lookForDamage) })
	s.life.Go(s.purgeAfterErasures)
}

// noteOutage is called when an outage stops the games' clocks and deadlines, and when they run
// again. It logs that, and has the rooms show it on their clocks.
func (s *Server) noteOutage(begins bool) {
	s.rooms.ShowClocks()
	if begins {
		s.config.Logger.Warn("clocks and deadlines stand still, after a pause or while the store or a node is in trouble")
		return
	}
	s.config.Logger.Info("clocks and deadlines run again")
	s.hub.Sweep()
}

// loadForgottenRooms loads the rooms that are not in memory but have a deadline, which must pass
// even if nobody comes back. It also loads the rooms that left memory while the store was down, so
// that this server gives up its ownership of them in the store.
func (s *Server) loadForgottenRooms(ctx context.Context, _ hub.Events) (time.Duration, error) {
	codes, err := s.store.OrphanedDeadlines(ctx)
	if err != nil {
		return 0, err
	}
	claimed, err := s.store.RoomsHere(ctx)
	if len(claimed) > s.rooms.Len() {
		codes = append(codes, claimed...)
	}
	var loading sync.WaitGroup
	for _, code := range codes {
		// A room that fails to load is found again by the next sweep.
		loading.Go(func() { _ = s.rooms.Load(ctx, code) })
	}
	loading.Wait()
	return hub.Never, err
}

// expire deletes the data and the upgrade backups that have outlived their time. It runs hourly.
func (s *Server) expire(ctx context.Context, _ hub.Events) (time.Duration, error) {
	err := s.store.Expire(ctx, time.Now(), store.Lifetimes{
		EmptyGames: emptyGameLifetime, UnplayedRooms: unplayedLifetime, UnseenResults: call.ResultLifetime,
		History: s.config.Retention, UnusedPlayers: unusedNameLifetime, ExpiredCodes: time.Minute,
		UnstartedTournaments: tournament.UnstartedLifetime, DeletedTournaments: tournament.DeletedLifetime,
	})
	return time.Hour, errors.Join(err, datadir.ExpireUpgradeBackups(s.config.DataDir))
}

// lookForDamage checks the SQLite file for corruption. It runs once a minute, or less often if it
// would take over a thousandth of the server's time, but at least once a day.
func (s *Server) lookForDamage(ctx context.Context, _ hub.Events) (time.Duration, error) {
	began := time.Now()
	err := s.store.InspectFile(ctx)
	return min(max(time.Minute, 1000*time.Since(began)), 24*time.Hour), err
}

// purgeAfterErasures gets erased players' names out of the database's files, right after an erasure
// or else at a later check, which comes about once a minute.
func (s *Server) purgeAfterErasures(ctx context.Context) {
	const atMostEvery = 2 * time.Second
	s.hub.Follow(ctx, "purge erased names from the files", hub.All(hub.PlayerErased), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		began := time.Now()
		_, err := s.store.PurgeErased(ctx)
		// A purge rewrites the whole file, and any guest can cause one, so rest in between.
		hub.Pause(ctx, max(atMostEvery, 20*time.Since(began)))
		return hub.Never, err
	})
}
