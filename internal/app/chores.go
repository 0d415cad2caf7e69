package app

import (
	"context"
	"errors"
	"sync"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/process/panics"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/internal/views/call"
)

// unplayedLifetime is how long a room in which nobody ever moved is kept after its last use.
const unplayedLifetime = 24 * time.Hour

// emptyGameLifetime is how long a game in which nobody moved is kept after its end.
const emptyGameLifetime = time.Hour

// unusedNameLifetime is how long a name is kept for somebody who has no room, game, place, code or second device.
const unusedNameLifetime = 30 * 24 * time.Hour

// restartAfter is shorter than a node's lease, which a worker renews.
const restartAfter = time.Second

// background runs work until the server stops.
func (a *App) background(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { a.restartingAfterPanics(work)(ctx) })
	a.atClose(func() {
		cancel()
		running.Wait()
	})
}

// restartingAfterPanics returns work that ends only by itself, or with its context.
func (a *App) restartingAfterPanics(work func(context.Context)) func(context.Context) {
	return func(ctx context.Context) {
		for panics.Log(a.config.Logger, "go on with a worker; will start it again", func() { work(ctx) }) {
			if !hub.Pause(ctx, restartAfter) {
				return
			}
		}
	}
}

func (a *App) startChores() {
	a.background(a.hub.SweepSlowly)
	a.background(func(ctx context.Context) { a.clock.Run(ctx, a.noteOutage) })
	a.background(func(ctx context.Context) { a.clock.WatchStore(ctx, a.store) })
	a.background(func(ctx context.Context) { a.hub.Follow(ctx, "load forgotten rooms", nil, a.loadForgottenRooms) })
	a.background(func(ctx context.Context) { a.hub.Serve(ctx, "expire old data", hub.NewInbox(), a.expire) })
	a.background(func(ctx context.Context) { a.hub.Serve(ctx, "look for damage", hub.NewInbox(), a.lookForDamage) })
	a.background(a.wipeAfterErasures)
}

func (a *App) noteOutage(begins bool) {
	a.rooms.ShowClocks()
	if begins {
		a.config.Logger.Warn("clocks and deadlines stand still, after a pause or while the store or a node is in trouble")
		return
	}
	a.config.Logger.Info("clocks and deadlines run again")
	a.hub.Sweep()
}

// loadForgottenRooms loads the rooms whose deadline must pass even if nobody comes back, and those that
// left memory while the store could not be told, so that they are given up properly.
func (a *App) loadForgottenRooms(ctx context.Context, _ hub.Hints) (time.Duration, error) {
	codes, err := a.store.OrphanedDeadlines(ctx)
	if err != nil {
		return 0, err
	}
	claimed, err := a.store.RoomsHere(ctx)
	if len(claimed) > a.rooms.Len() {
		codes = append(codes, claimed...)
	}
	var loading sync.WaitGroup
	for _, code := range codes {
		// A room that fails to load is found again by the next sweep.
		loading.Go(func() { _ = a.rooms.Load(ctx, code) })
	}
	loading.Wait()
	return hub.Never, err
}

func (a *App) expire(ctx context.Context, _ hub.Hints) (time.Duration, error) {
	err := a.store.Expire(ctx, time.Now(), store.Lifetimes{
		EmptyGames: emptyGameLifetime, UnplayedRooms: unplayedLifetime, UnseenResults: call.ResultLifetime,
		History: a.config.Retention, UnusedPlayers: unusedNameLifetime, ExpiredCodes: time.Minute,
		UnstartedTournaments: tournament.UnstartedLifetime, DeletedTournaments: tournament.DeletedLifetime,
	})
	return time.Hour, errors.Join(err, a.data.expireUpgradeBackups())
}

// lookForDamage runs once a minute, or less often if it would take over a thousandth of the time.
func (a *App) lookForDamage(ctx context.Context, _ hub.Hints) (time.Duration, error) {
	began := time.Now()
	err := a.store.InspectFile(ctx)
	return min(max(time.Minute, 1000*time.Since(began)), 24*time.Hour), err
}

// wipeAfterErasures also wipes at the start, as the last run may have been killed just after one.
func (a *App) wipeAfterErasures(ctx context.Context) {
	const atMostEvery = 2 * time.Second
	owed := true
	a.hub.Follow(ctx, "wipe erased names from the files", hub.All(hub.PlayerErased), func(ctx context.Context, hints hub.Hints) (time.Duration, error) {
		if !owed && !hints.Has(hub.PlayerErased) {
			return hub.Never, nil
		}
		began := time.Now()
		wiped, err := a.store.WipeDeleted(ctx)
		owed = !wiped
		hub.Pause(ctx, max(atMostEvery, 4*time.Since(began))) // it reads the whole file, and any guest can ask for it
		return 0, err
	})
}
