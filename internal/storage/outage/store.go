package outage

import (
	"context"
	"time"

	"tttd/internal/storage/hub"
)

const probeEvery, probeTimeout = 250 * time.Millisecond, time.Second

// A Store is a database that may stop taking writes.
type Store interface {
	// FailedWrites returns a channel that receives after a write has failed, or has hung.
	FailedWrites() <-chan struct{}
	// Probe makes a write that needs nothing but a working database.
	Probe(context.Context) error
}

// WatchStore stops the clock while the store takes no writes, until the context ends. A failed
// write only prompts a probe, and the probe decides. So one room that cannot be stored does not
// stop everybody's clocks.
func (c *Clock) WatchStore(ctx context.Context, store Store) {
	for {
		select {
		case <-store.FailedWrites():
		case <-ctx.Done():
			return
		}
		c.stopUntilItWorks(ctx, store)
		select {
		// A failure signalled meanwhile came from the probes, or the last probe has answered it.
		case <-store.FailedWrites():
		default:
		}
		hub.Pause(ctx, probeEvery)
	}
}

func (c *Clock) stopUntilItWorks(ctx context.Context, store Store) {
	first := make(chan error, 1)
	go func() { first <- store.Probe(ctx) }()

	var err error
	select {
	case err = <-first:
		if err == nil {
			return
		}
		defer c.Stop()()
	case <-time.After(probeTimeout):
		defer c.Stop()()
		err = <-first
	}
	for err != nil && hub.Pause(ctx, probeEvery) {
		err = store.Probe(ctx)
	}
}
