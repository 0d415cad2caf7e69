package live

import (
	"context"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
)

// AtOnce is the pace of what people wait for: too short to notice, and long enough to gather a burst of events.
const AtOnce = 25 * time.Millisecond

// A Topic is something to follow.
type Topic struct {
	// Topics with the same name are the same, and share the Read of the first. A name's first word says what kind of topic it is.
	Name string
	// Events wake it, and so does whatever its last reading has passed to [hub.DependOn].
	Events []hub.Pattern
	// A change after a quiet time goes out at once. The next waits for Pace, or for as long as the
	// biggest frame takes at BytesPerSecond, if that is set and is longer.
	Pace           time.Duration
	BytesPerSecond int
	// Cost must be set. A heavy topic is read at the gate, in the turn of one of its followers.
	Cost gate.Cost
	// IsHeavyNow, if set, is asked before each reading of a light topic whose cost can grow with what one player stores.
	IsHeavyNow func(context.Context) bool
	// Ignores, if set, picks events that change nothing for this topic's followers.
	Ignores func(hub.Event) bool
	// OnePerPage marks a topic of which each page may have its own. One event can wake a thousand of them, so they wait
	// for each other to read. They skip the sweep of each minute, and spread out one that has a cause.
	OnePerPage bool
	// CountsDown marks a topic whose frames have a time left, so that a latecomer is not given one that was made before.
	CountsDown bool
	// Read is called by one goroutine at a time. After a failure, and at first, its events have a sweep.
	Read func(context.Context, hub.Events) (Reading, error)
}

// A Reading is a topic at one moment.
type Reading struct {
	// Frame returns a viewer's complete frame. If it is nil, nothing has changed.
	Frame func(Viewer) any
	// Until, if set, is when it changes with no event.
	Until time.Time
}

// Same returns a [Reading.Frame] that is the same for everyone.
func Same(frame any) func(Viewer) any { return func(Viewer) any { return frame } }

// A Viewer is what sets one follower's frame apart. Every field is optional.
type Viewer struct {
	Player, Room string
	// Pages and rounds count from 1.
	StandingsPage, Round, MatchesPage int
}

// A Follower takes frames. Its methods must not block or call the feeds.
type Follower interface {
	SendState(frame []byte)
	// Fail says that the topic cannot be read, or no longer exists.
	Fail(error)
}

// ForAll returns the [Topic.Read] of a frame that is the same for everyone.
func ForAll[T any](read func(context.Context) (T, error)) func(context.Context, hub.Events) (Reading, error) {
	return func(ctx context.Context, _ hub.Events) (Reading, error) {
		frame, err := read(ctx)
		return Reading{Frame: Same(frame)}, err
	}
}
