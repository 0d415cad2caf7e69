// Package live keeps sockets up to date with something in the store, such as the lobby.
// It reads when an event says so, once for all who follow, and sends each a frame only if theirs has changed.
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

// database/sql gives a free connection to any waiter, not the oldest, so in a crowd some would wait until they failed.
const turnsAtOnce = 8

// Feeds has a feed for each topic that somebody follows.
type Feeds struct {
	hub     *hub.Hub
	gate    *gate.Gate
	log     *slog.Logger
	running sync.WaitGroup
	// turns is for the light topics of which each page has its own.
	turns *semaphore.Weighted

	mu     sync.Mutex
	byName map[string]*feed
}

// New returns feeds that nobody follows.
func New(events *hub.Hub, turns *gate.Gate, log *slog.Logger) *Feeds {
	return &Feeds{hub: events, gate: turns, log: log, turns: semaphore.NewWeighted(turnsAtOnce), byName: map[string]*feed{}}
}

// Follow sends a follower its frame, now and after each change, until unfollow is called.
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
