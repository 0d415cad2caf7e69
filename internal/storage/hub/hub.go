// Package hub tells the parts of a server what has changed in the store, so that none of them has to poll it.
package hub

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// sweepEvery is the longest that a lost event delays anything.
const sweepEvery = time.Minute

// A Hub carries events. The store has the truth.
//
//   - An event follows the commit that it is about, so whoever reads the store after getting it sees that change or a later one.
//   - Publishing never blocks. Equal events that wait for the same reader become one, and they keep no order.
//   - An event may come twice, or for no change.
//   - An event may be lost: between nodes, or when a write that reported failure went through. Every subscriber gets every
//     [Sweep], and must then read all that it depends on. So losing an event only delays.
type Hub struct {
	// Drop, if set, is asked whether to lose each published event. It lets a test hold readers to the last guarantee.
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

// NewForCluster returns a hub that also puts what is published in [Hub.Outgoing].
func NewForCluster(log *slog.Logger) *Hub {
	h := New(log)
	h.outgoing = NewInbox()
	return h
}

// Outgoing has the events that the other nodes are yet to be sent.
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

// Sweep has every subscriber on this server look afresh.
func (h *Hub) Sweep() { h.Deliver(Event{Kind: Sweep}) }

// SweepSlowly sweeps now and then, until the context ends.
func (h *Hub) SweepSlowly(ctx context.Context) {
	for Pause(ctx, sweepEvery) {
		h.deliver(Event{Kind: Sweep})
	}
}

// Subscribe returns an inbox that starts with a sweep, for what happened before it was made.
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
