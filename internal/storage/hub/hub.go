// Package hub is the server's publish-subscribe bus. It tells the parts of a server what has
// changed in the store, so that no part has to poll. Start with [Hub] and [Hub.Follow].
package hub

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// sweepEvery is how often every subscriber is told to read the store afresh, and so is the longest
// that a lost event delays anything.
const sweepEvery = time.Minute

// A Hub carries events from publishers, chiefly the store, to subscribers. An event is only a
// prompt to read the store, which has the truth. A Hub is safe for concurrent use, and gives these
// guarantees:
//
//   - An event is published after its commit, so a subscriber that then reads the store sees that
//     change or a later one.
//   - Publishing never blocks. Equal events that wait in the same inbox are merged, and events keep
//     no order.
//   - An event may come twice, or when nothing has changed.
//   - An event may be lost: between nodes, or when a write that reported failure went through.
//     Every subscriber gets every [Sweep], and must then read all that it depends on. So a lost
//     event causes only a delay.
type Hub struct {
	// Drop, if set, is asked whether to discard each published event. Tests use Drop to check that
	// subscribers survive lost events.
	Drop func() bool

	log *slog.Logger
	// outgoing has the events for the other nodes. It is nil on a single server.
	outgoing *Inbox

	mu          sync.RWMutex
	subscribers map[Pattern]map[*Inbox]struct{}
}

// New returns the hub of a single server.
func New(log *slog.Logger) *Hub {
	return &Hub{log: log, subscribers: map[Pattern]map[*Inbox]struct{}{}}
}

// NewForCluster returns the hub of a cluster's node, which also puts published events in
// [Hub.Outgoing].
func NewForCluster(log *slog.Logger) *Hub {
	h := New(log)
	h.outgoing = NewInbox()
	return h
}

// Outgoing returns the inbox of events that are yet to be sent to the other nodes. It returns nil
// on a single server.
func (h *Hub) Outgoing() *Inbox { return h.outgoing }

// Publish gives an event to its subscribers on every server.
func (h *Hub) Publish(event Event) {
	if h.Drop != nil && h.Drop() {
		return
	}
	h.Deliver(event)
	if h.outgoing != nil && event.Kind != BotRoomChanged {
		h.outgoing.Add(event)
	}
}

// Deliver gives an event to its subscribers on this server.
func (h *Hub) Deliver(event Event) {
	if event.Kind == Sweep {
		h.deliver(Event{Kind: Lost})
	}
	h.deliver(event)
}

func (h *Hub) deliver(event Event) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for inbox := range h.subscribers[Pattern{event.Kind, event.Tournament, event.Player}] {
		inbox.Add(event)
	}
	if event.Tournament == "" && event.Player == "" {
		return
	}
	for inbox := range h.subscribers[Pattern{Kind: event.Kind}] {
		inbox.Add(event)
	}
}

// Sweep tells every subscriber on this server to read the store afresh, because events may have
// been lost.
func (h *Hub) Sweep() { h.Deliver(Event{Kind: Sweep}) }

// SweepPeriodically tells every subscriber on this server to read the store afresh, with a [Sweep]
// event once a minute, until the context ends.
func (h *Hub) SweepPeriodically(ctx context.Context) {
	for Pause(ctx, sweepEvery) {
		h.deliver(Event{Kind: Sweep})
	}
}

// Subscribe returns an inbox that receives the events which match the patterns, and every [Sweep].
// The inbox starts with a sweep, which covers whatever happened before the subscription.
func (h *Hub) Subscribe(patterns []Pattern) (inbox *Inbox, unsubscribe func()) {
	inbox = NewInbox()
	inbox.Add(Event{Kind: Sweep})
	watch := h.Watch(inbox)
	DependOn(watch.Begin(context.Background()), append(All(Sweep), patterns...)...)
	return inbox, watch.Close
}

func (h *Hub) subscribe(inbox *Inbox, pattern Pattern) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.subscribers[pattern] == nil {
		h.subscribers[pattern] = map[*Inbox]struct{}{}
	}
	h.subscribers[pattern][inbox] = struct{}{}
}

func (h *Hub) unsubscribe(inbox *Inbox, pattern Pattern) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if delete(h.subscribers[pattern], inbox); len(h.subscribers[pattern]) == 0 {
		delete(h.subscribers, pattern)
	}
}
