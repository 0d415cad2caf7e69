package outage

import (
	"context"
	"time"

	"tttd/internal/storage/hub"
)

const probeEvery, probeTimeout = 250 * time.Millisecond, time.Second

// A Store is a database that may stop taking writes.
type Store interface {
	// FailedWrites delivers after a write has failed, or has hung.
	FailedWrites() <-chan struct{}
	// Probe makes a write that needs nothing but a working database.
	Probe(context.Context) error
}

// WatchStore stops the clock while the store takes no writes, until the context ends.
// A probe decides that, so that one room which cannot be stored stops nobody else's clock.
func (c *Clock) WatchStore(ctx context.Context, store Store) {
	for {
		select {
		case <-store.FailedWrites():
		case <-ctx.Done():
			return
		}
		c.stopUntilItWorks(ctx, store)
		select {
		case <-store.FailedWrites(): // about the probes themselves, or answered by the last of them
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
