package hub

import (
	"context"
	"maps"
	"sync"
)

// A Watch is a subscription that follows what its reader has read. Whatever reads something under [Watch.Begin]'s
// context calls [DependOn], so that a page is woken by the names that it shows, and by no others.
type Watch struct {
	hub   *Hub
	inbox *Inbox

	mu sync.Mutex
	// wanted is true for the patterns of the present reading, and false for those of the one before.
	wanted map[Pattern]bool
}

type watchKey struct{}

// Watch returns one that puts its events in an inbox.
func (h *Hub) Watch(inbox *Inbox) *Watch {
	return &Watch{hub: h, inbox: inbox, wanted: map[Pattern]bool{}}
}

// Begin starts a reading.
func (w *Watch) Begin(ctx context.Context) context.Context {
	w.mu.Lock()
	defer w.mu.Unlock()
	for pattern := range w.wanted {
		w.wanted[pattern] = false
	}
	return context.WithValue(ctx, watchKey{}, w)
}

// DependOn must come before the thing is read, or its change could slip between the two. Outside a watch it does nothing.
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

// End drops what the reading no longer depends on.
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

// Close drops everything. No reading may be under way.
func (w *Watch) Close() {
	w.Begin(context.Background())
	w.End()
}
