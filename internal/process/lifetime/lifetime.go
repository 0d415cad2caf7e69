// Package lifetime runs a server's background workers, and stops the server's parts in the opposite
// order to that in which they started.
package lifetime

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tttd/internal/process/panics"
)

// restartAfter is the pause before a worker that has panicked starts again. It is shorter than a
// cluster node's lease, which a worker renews.
const restartAfter = time.Second

// A Group holds the workers and other parts that have been started, so that [Group.Close] can stop
// them all. Only one goroutine may add to it or close it.
type Group struct {
	// Logger is told of each panic in a worker.
	Logger  *slog.Logger
	closers []func() error
}

// OnClose adds a function for [Group.Close] to call.
func (g *Group) OnClose(closer func() error) { g.closers = append(g.closers, closer) }

// Defer is [Group.OnClose] for a function that cannot fail.
func (g *Group) Defer(closer func()) {
	g.OnClose(func() error {
		closer()
		return nil
	})
}

// Go runs a worker on a new goroutine, and starts it again after a panic. [Group.Close] cancels the
// worker's context, and waits for the worker to return.
func (g *Group) Go(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { g.Restarting(work)(ctx) })
	g.Defer(func() {
		cancel()
		running.Wait()
	})
}

// Restarting wraps a worker so that a panic is logged, and the worker started again.
func (g *Group) Restarting(work func(context.Context)) func(context.Context) {
	return func(ctx context.Context) {
		for panics.Log(g.Logger, "go on with a worker; will start it again", func() { work(ctx) }) {
			select {
			case <-time.After(restartAfter):
			case <-ctx.Done():
				return
			}
		}
	}
}

// Close stops every part, the newest first. A second call does nothing.
func (g *Group) Close() error {
	var errs []error
	for _, closer := range slices.Backward(g.closers) {
		errs = append(errs, closer())
	}
	g.closers = nil
	return errors.Join(errs...)
}
