package app

import (
	"context"
	"sync"
	"time"
)

// background runs work until the server stops.
func (a *App) background(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	a.atClose(func() {
		cancel()
		running.Wait()
	})
}

func (a *App) every(interval time.Duration, name string, chore func(context.Context) error) {
	a.repeat(func() time.Duration { return interval }, name, chore)
}

// repeat runs a chore now, and again after each pause. A run of failures is logged once.
func (a *App) repeat(pause func() time.Duration, name string, chore func(context.Context) error) {
	a.background(func(ctx context.Context) {
		for failing := false; ctx.Err() == nil; {
			err := chore(ctx)
			if err != nil && !failing && ctx.Err() == nil {
				a.config.Logger.Warn("cannot "+name+"; will try again", "error", err)
			}
			failing = err != nil
			select {
			case <-time.After(pause()):
			case <-ctx.Done():
			}
		}
	})
}

// resumeClocks loads the rooms whose flag must fall even if nobody comes back.
func (a *App) resumeClocks(ctx context.Context) error {
	codes, err := a.store.OrphanedClocks(ctx)
	var loading sync.WaitGroup
	for _, code := range codes {
		// A room that fails to load is still an orphan next time.
		loading.Go(func() { _ = a.rooms.Load(ctx, code) })
	}
	loading.Wait()
	return err
}
