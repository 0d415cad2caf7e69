package hub

import (
	"context"
	"maps"
	"sync"
)

// A Watch is a subscription whose patterns follow what its owner last read from the store. The
// owner brackets each reading with [Watch.Begin] and [Watch.End], and the code that reads calls
// [DependOn]. So a page is woken when a name that it shows changes, and not by other names.
type Watch struct {
	hub   *Hub
	inbox *Inbox

	mu sync.Mutex
	// wanted has the subscribed patterns. The value is true if [DependOn] has named the pattern
	// since the latest [Watch.Begin], and false if it did so only before.
	wanted map[Pattern]bool
}

type watchKey struct{}

// Watch returns a watch that delivers its events to an inbox. It starts with no patterns.
func (h *Hub) Watch(inbox *Inbox) *Watch {
	return &Watch{hub: h, inbox: inbox, wanted: map[Pattern]bool{}}
}

// Begin starts a round of reads from the store, which lasts until [Watch.End]. Pass the returned
// context to those reads, so that [DependOn] can subscribe the watch to what they use.
func (w *Watch) Begin(ctx context.Context) context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	for pattern := range w.wanted {
		w.wanted[pattern] = false
	}
	return context.WithValue(ctx, watchKey{}, w)
}

// DependOn subscribes the context's [Watch] to some patterns, and does nothing if the context has
// no watch. Call DependOn before reading the data, or a change between the read and the call would
// be missed.
func DependOn(ctx context.Context, patterns ...Pattern) {
	w, watched := ctx.Value(watchKey{}).(*Watch)
	if !watched {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, pattern := range patterns {
		if _, subscribed := w.wanted[pattern]; !subscribed {
			w.hub.subscribe(w.inbox, pattern)
		}
		w.wanted[pattern] = true
	}
}

// Unwatched returns a context under which [DependOn] does nothing.
func Unwatched(ctx context.Context) context.Context { return context.WithValue(ctx, watchKey{}, nil) }

// End finishes the round of store reads that [Watch.Begin] started, and unsubscribes from the
// patterns that those reads did not pass to [DependOn].
func (w *Watch) End() {
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.wanted, func(pattern Pattern, wanted bool) bool {
		if !wanted {
			w.hub.unsubscribe(w.inbox, pattern)
		}
		return !wanted
	})
}

// Close unsubscribes from every pattern. Do not call it between [Watch.Begin] and [Watch.End].
func (w *Watch) Close() {
	w.Begin(context.Background())
	w.End()
}
