// Package live keeps sockets up to date with something in the store, such as the lobby.
//
// A [Topic] says what to read, and which hub events change it. A feed reads its topic once for all
// followers when such an event comes, and sends a follower a frame only if that follower's frame
// has changed. Start with [Feeds.Follow].
package live

import (
	"fmt"
	"log/slog"
	"net/netip"
	"sync"

	"golang.org/x/sync/semaphore"

	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
)

// turnsAtOnce is how many light [Topic.OnePerPage] feeds may read the store at a time. The rest
// queue in order, because database/sql gives a free connection to any waiter, not the oldest, so
// under load some would wait until they timed out.
const turnsAtOnce = 8

// Feeds runs a feed for each topic that has followers. It is safe for concurrent use.
type Feeds struct {
	hub     *hub.Hub
	gate    *gate.Gate
	log     *slog.Logger
	running sync.WaitGroup
	// turns limits how many light [Topic.OnePerPage] topics read at a time.
	turns *semaphore.Weighted

	mu     sync.Mutex
	byName map[string]*feed
}

// New returns an empty set of feeds. Heavy topics will wait for their turns at the given gate.
func New(events *hub.Hub, turns *gate.Gate, log *slog.Logger) *Feeds {
	return &Feeds{hub: events, gate: turns, log: log, turns: semaphore.NewWeighted(turnsAtOnce), byName: map[string]*feed{}}
}

// Follow sends a follower its frame of a topic, now and after each change, until unfollow is
// called. from is the follower's address, in whose turn at the gate for costly work a heavy topic
// may be read.
func (all *Feeds) Follow(topic Topic, viewer Viewer, from netip.Addr, follower Follower) (unfollow func()) {
	if topic.Cost == 0 {
		follower.Fail(fmt.Errorf("the topic %q does not say what it costs", topic.Name))
		return func() {}
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	f := all.byName[topic.Name]
	sub := &subscription{Follower: follower, viewer: viewer, address: from}
	if f == nil {
		f = startFeed(all, topic, sub)
		all.byName[topic.Name] = f
	} else {
		f.add(sub)
	}

	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if f.remove(sub) == 0 {
			f.stop()
			delete(all.byName, f.Name)
		}
	}
}

// Wait returns once everyone has unfollowed, and every reading has ended.
func (all *Feeds) Wait() { all.running.Wait() }
