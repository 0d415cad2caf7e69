package hub

import (
	"maps"
	"slices"
	"sync"
)

// maxPending is the most events that an inbox holds, in case its reader is stuck. A full inbox
// replaces them all with one [Sweep], which tells the reader that anything may have changed.
const maxPending = 10_000

// An Inbox holds the events that wait for one reader. Equal events are merged. It is safe for
// concurrent use.
type Inbox struct {
	mu      sync.Mutex
	pending map[Event]struct{}
	// An inbox wakes its reader through either ready or wake, and only one of the two is set. A
	// reader with a goroutine waits on ready, and a reader without a goroutine is woken by a call
	// to wake.
	ready chan struct{}
	wake  func()
}

// NewInbox returns an empty inbox.
func NewInbox() *Inbox {
	return &Inbox{ready: make(chan struct{}, 1)}
}

// NewInboxThatWakes returns an inbox that calls wake after each [Inbox.Add], in place of signalling
// on [Inbox.Ready]. wake must not block.
func NewInboxThatWakes(wake func()) *Inbox { return &Inbox{wake: wake} }

// Add puts events in the inbox, and wakes its reader. It never blocks.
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

// Ready returns a channel that receives once the inbox has events to take.
func (in *Inbox) Ready() <-chan struct{} { return in.ready }

// Take removes and returns all the events in the inbox.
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
