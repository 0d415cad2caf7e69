package hub

import (
	"context"
	"math"
	"time"

	"tttd/internal/process/panics"
)

const firstRetry, maxRetry = 250 * time.Millisecond, 4 * time.Second

// A Reaction reads what is current and does what is missing. It returns how soon it must run again without
// an event, or [Never]. When it runs for that reason alone, it gets no events.
type Reaction func(ctx context.Context, events Events) (again time.Duration, err error)

// Never is the answer of a [Reaction] that waits only for events.
const Never time.Duration = math.MaxInt64

// Follow subscribes a reaction until the context ends. The job completes "cannot …" in the log.
func (h *Hub) Follow(ctx context.Context, job string, patterns []Pattern, react Reaction) {
	inbox, unsubscribe := h.Subscribe(patterns)
	defer unsubscribe()
	h.Serve(ctx, job, inbox, react)
}

// Serve runs a reaction on an inbox until the context ends. One that fails or panics gets its events again
// after a pause, and a run of failures is logged once.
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
		// New events do not hurry a retry, as a failing reaction may cause them itself.
		wait(ctx, nil, retry)
		inbox.Add(events...)
		retry = min(2*retry, maxRetry)
	}
}

// Pause waits for a time. It returns early, and reports false, if the context ends.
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
