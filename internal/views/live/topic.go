package live

import (
	"context"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
)

// AtOnce is the [Topic.Pace] for things that people are waiting to see: too short to notice, but
// long enough to gather a burst of events.
const AtOnce = 25 * time.Millisecond

// A Topic is something that sockets can follow, such as the lobby or a tournament. It says how to
// read the thing, and when to read it again.
type Topic struct {
	// Name identifies the topic. Followers of topics with the same name share one feed, which uses
	// the first follower's Topic. A name's first word says what kind of topic it is.
	Name string
	// Events selects the events that cause the topic to be read again. So do the patterns that the
	// last call of Read passed to [hub.DependOn].
	Events []hub.Pattern
	// Pace is the least pause between two reads of the topic, so a change after a quiet time still
	// goes out at once. If BytesPerSecond is set, the pause is also at least as long as the biggest
	// frame takes at that rate.
	Pace           time.Duration
	BytesPerSecond int
	// Cost says whether reading the topic is light or heavy work, and must be set. A heavy topic is
	// read at the gate that limits costly work, in the turn of one of its followers.
	Cost gate.Cost
	// IsHeavyNow, if set, overrides Cost each time that the topic is to be read. It is for a light
	// topic whose cost can grow with what one player stores.
	IsHeavyNow func(context.Context) bool
	// Ignores, if set, reports whether an event changes nothing for this topic's followers, and so
	// needs no reading.
	Ignores func(hub.Event) bool
	// OnePerPage marks a kind of topic of which each page may have its own. One event can wake a
	// thousand such feeds, so they take turns to read. They skip the reread that [hub.Sweep] asks
	// for each minute, and spread out their rereads after events were lost ([hub.Lost]).
	OnePerPage bool
	// CountsDown marks a topic whose frames have a time left in them. A new follower then gets a
	// freshly made frame, and not a cached one.
	CountsDown bool
	// Read reads the topic, given the events since it last ran. One goroutine at a time calls it.
	// At first, and after a failure, the events include a [hub.Sweep], which means that anything
	// may have changed.
	Read func(context.Context, hub.Events) (Reading, error)
}

// A Reading is the result of reading a topic once.
type Reading struct {
	// Frame returns a viewer's complete frame. A nil Frame means that nothing has changed.
	Frame func(Viewer) any
	// Until, if set, is when the topic must be read again even if no event comes.
	Until time.Time
}

// Same returns a [Reading.Frame] that is the same for everyone.
func Same(frame any) func(Viewer) any { return func(Viewer) any { return frame } }

// A Viewer is what makes one follower's frame differ from another's: who is looking, and at which
// room or page. Every field is optional.
type Viewer struct {
	Player, Room string
	// These are the page of standings, the round and the page of matches that the viewer has turned
	// to. They count from 1.
	StandingsPage, Round, MatchesPage int
}

// A Follower receives a topic's frames, and is usually a socket. Its methods must not block, or
// call [Feeds].
type Follower interface {
	SendState(frame []byte)
	// Fail says that the topic cannot be read, or no longer exists.
	Fail(error)
}

// ForAll returns a [Topic.Read] for a topic whose frame is the same for every viewer.
func ForAll[T any](read func(context.Context) (T, error)) func(context.Context, hub.Events) (Reading, error) {
	return func(ctx context.Context, _ hub.Events) (Reading, error) {
		frame, err := read(ctx)
		return Reading{Frame: Same(frame)}, err
	}
}
