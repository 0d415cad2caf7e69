package hub

import (
	"context"
	"math"
	"time"

	"tttd/internal/process/panics"
)

const firstRetry, maxRetry = 250 * time.Millisecond, 4 * time.Second

// A Reaction is a background job that is driven by events: it reads the current state from the
// store, and does whatever work is outstanding. It returns how soon it must run again even if no
// event comes, or [Never]. A run that is due to that timer alone gets no events.
type Reaction func(ctx context.Context, events Events) (again time.Duration, err error)

// Never is the delay that a [Reaction] returns when only an event should run it again.
const Never time.Duration = math.MaxInt64

// Follow subscribes to the patterns, and runs a reaction on their events until the context ends.
// job is a verb phrase that completes "cannot …" in the log. See [Hub.Serve] for failures.
func (h *Hub) Follow(ctx context.Context, job string, patterns []Pattern, react Reaction) {
	inbox, unsubscribe := h.Subscribe(patterns)
	defer unsubscribe()
	h.Serve(ctx, job, inbox, react)
}

// Serve runs a reaction on an inbox's events until the context ends. A reaction that fails or
// panics is given the same events again after a growing pause. Only the first of a run of failures
// is logged.
func (h *Hub) Serve(ctx context.Context, job string, inbox *Inbox, react Reaction) {
	retry := firstRetry
	for ctx.Err() == nil {
		events := inbox.Take()
		var again time.Duration
		err := panics.Catch(func() (err error) {
			again, err = react(ctx, events)
			return err
		})
		if err == nil {
			retry = firstRetry
			wait(ctx, inbox.Ready(), again)
			continue
		}
		if retry == firstRetry && ctx.Err() == nil {
			h.log.Warn("cannot "+job+"; will try again", "error", err)
		}
		// New events do not hurry a retry, as a failing reaction may itself be causing the events.
		wait(ctx, nil, retry)
		inbox.Add(events...)
		retry = min(2*retry, maxRetry)
	}
}

// Pause sleeps for the given length. It returns early, and reports false, if the context ends.
func Pause(ctx context.Context, length time.Duration) bool {
	wait(ctx, nil, length)
	return ctx.Err() == nil
}

func wait(ctx context.Context, ready <-chan struct{}, atMost time.Duration) {
	var due <-chan time.Time
	if atMost != Never {
		due = time.After(atMost)
	}
	select {
	case <-ready:
	case <-due:
	case <-ctx.Done():
	}
}
