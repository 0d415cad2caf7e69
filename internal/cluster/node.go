// Package cluster makes servers that share a PostgreSQL act as one.
//
// Safety comes from the store alone, which refuses a commit from an old epoch.
// Leases are for speed: they say when a room may be taken over, and tell its
// old owner to let go.
package cluster

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

const (
	leaseLength, renewEvery = 10 * time.Second, 2 * time.Second
	// A process that has not run for this long was paused, and its rooms' clocks are wrong.
	longestPause = 2 * time.Second
	pulseEvery   = 100 * time.Millisecond
)

// A Node is this server's place in a cluster. It is also the [room.Store] for its rooms.
type Node struct {
	*store.Store
	address, secret string
	log             *slog.Logger
	rooms           *room.Registry
	transport       *http.Transport

	// trustedUntil is kept ahead of the time while this process runs and has its lease.
	trustedUntil atomic.Pointer[time.Time]
	lapsed       atomic.Bool

	mu sync.Mutex
	// peers has the live nodes, oldest first, and each one's context, which ends with its lease.
	peers []peer
	// lostAt is when a node was last seen to have gone.
	lostAt time.Time
}

type peer struct {
	store.Node
	alive context.Context
	lose  context.CancelFunc
}

// Join takes a lease for a node that others reach at an address.
func Join(ctx context.Context, db *store.Store, address string, log *slog.Logger) (n *Node, err error) {
	// Nodes talk to each other directly, whatever HTTP_PROXY says.
	n = &Node{Store: db, address: address, log: log, transport: &http.Transport{IdleConnTimeout: 30 * time.Second}}
	n.trust()
	if n.secret, err = db.SettingOr(ctx, "node-secret", protocol.NewToken()); err != nil {
		return nil, err
	}
	if err := db.TakeLease(ctx, address, leaseLength); err != nil {
		return nil, err
	}
	return n, n.LookAround(ctx)
}

// Serve gives the node its rooms. It comes before any other call.
func (n *Node) Serve(rooms *room.Registry) { n.rooms = rooms }

// Leave ends the lease. The rooms must have been closed.
func (n *Node) Leave() {
	n.transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = n.EndLease(ctx) // if this fails, it runs out by itself
}

// Commit refuses a change that was decided across a pause, such as a flag that fell while nobody could move.
func (n *Node) Commit(ctx context.Context, change room.Change) error {
	if time.Now().After(*n.trustedUntil.Load()) {
		return room.ErrFenced
	}
	return n.Store.Commit(ctx, change)
}

func (n *Node) trust() { n.trustedUntil.Store(new(time.Now().Add(longestPause))) }

// Watch unloads every room after a pause or a lapse of the lease, so that each is read afresh, wherever it now is.
func (n *Node) Watch(ctx context.Context) {
	for ticks := time.Tick(pulseEvery); ; n.trust() {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if n.lapsed.Swap(false) || time.Now().After(*n.trustedUntil.Load()) {
			n.trustedUntil.Store(new(time.Time))
			if count := n.rooms.Len(); count > 0 {
				n.log.Warn("this node was paused or lost its lease, and lets its rooms go", "rooms", count)
			}
			n.rooms.Unload()
		}
	}
}

// KeepLease renews the lease until the context ends.
func (n *Node) KeepLease(ctx context.Context) {
	for renewedAt, ticks := time.Now(), time.Tick(renewEvery); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		held, err := n.RenewLease(ctx, leaseLength)
		if err == nil && !held || time.Since(renewedAt) > leaseLength {
			n.lapsed.Store(true)
		}
		if err == nil && !held {
			err = n.TakeLease(ctx, n.address, leaseLength)
		}
		if err == nil {
			renewedAt = time.Now()
		}
	}
}

// LookEvery is how often [Node.LookAround] should be called.
const LookEvery = 500 * time.Millisecond

// LookAround reads which nodes are alive, and cuts the hops to those that are not.
func (n *Node) LookAround(ctx context.Context) error {
	live, err := n.Nodes(ctx)
	if err != nil {
		return err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	peers := make([]peer, len(live))
	for i, node := range live {
		if known := slices.IndexFunc(n.peers, func(p peer) bool { return p.Node == node }); known >= 0 {
			peers[i] = n.peers[known]
			n.peers = slices.Delete(n.peers, known, known+1)
		} else {
			peers[i].Node = node
			peers[i].alive, peers[i].lose = context.WithCancel(context.Background())
		}
	}
	for _, gone := range n.peers {
		gone.lose()
		n.lostAt = time.Now()
	}
	n.peers = peers
	return nil
}

// Leads reports whether this is the oldest node, which does the chores that need doing only once. Two that both think so do no harm.
func (n *Node) Leads() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return len(n.peers) > 0 && n.peers[0].ID == n.Self()
}

// LastLoss returns when a node was last seen to have gone.
func (n *Node) LastLoss() time.Time {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.lostAt
}
