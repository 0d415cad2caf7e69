package hub

import (
	"maps"
	"slices"
	"sync"
)

// maxPending bounds an inbox whose reader is stuck. Beyond it, one sweep stands for them all.
const maxPending = 10_000

// An Inbox holds events for one reader, each at most once.
type Inbox struct {
	mu      sync.Mutex
	pending map[Event]struct{}
	// Its reader waits on ready, or has no goroutine and is woken by a call.
	ready chan struct{}
	wake  func()
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox {
	return &Inbox{ready: make(chan struct{}, 1)}
}

// NewInboxThatWakes returns one that calls a function, which must not block, after each event.
func NewInboxThatWakes(wake func()) *Inbox { return &Inbox{wake: wake} }

// Add never blocks.
func (in *Inbox) Add(events ...Event) {
	if in.wake != nil {
		defer in.wake()
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.pending == nil {
		in.pending = map[Event]struct{}{}
	}
	for _, event := range events {
		if len(in.pending) >= maxPending {
			clear(in.pending)
			event = Event{Kind: Sweep}
		}
		in.pending[event] = struct{}{}
		select {
		case in.ready <- struct{}{}:
		default:
		}
	}
}

// Ready delivers once there is something to take.
func (in *Inbox) Ready() <-chan struct{} { return in.ready }

// Take empties the inbox.
func (in *Inbox) Take() Events {
	in.mu.Lock()
	defer in.mu.Unlock()
	events := slices.Collect(maps.Keys(in.pending))
	in.pending = nil
	select {
	case <-in.ready:
	default:
	}
	return events
}

// Empty reports whether there is nothing to take.
func (in *Inbox) Empty() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.pending) == 0
}
