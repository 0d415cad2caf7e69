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
	"sync"
	"time"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/outage"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

const leaseLength, renewEvery = 10 * time.Second, 500 * time.Millisecond

// Config is what a node stands on.
type Config struct {
	Store Store
	Hub   *hub.Hub
	Clock *outage.Clock
	// Address is where the others reach this node.
	Address string
	Logger  *slog.Logger
}

// A Node is this server's place in a cluster.
type Node struct {
	Config
	secret    string
	rooms     *room.Registry
	transport *http.Transport
	lapses    chan struct{}

	// refreshing keeps an older look at the nodes from replacing a newer one.
	refreshing sync.Mutex
	mu         sync.Mutex
	// peers has the live nodes, this one too, oldest first, and seen their leases.
	leases []store.Node
	peers  []*peer
	// leaderChanged is closed and replaced when the oldest node changes.
	leaderChanged chan struct{}
}

// Join takes a lease.
func Join(ctx context.Context, config Config) (*Node, error) {
	n := &Node{Config: config, lapses: make(chan struct{}, 1), leaderChanged: make(chan struct{})}
	// Nodes talk to each other directly, whatever HTTP_PROXY says.
	n.transport = &http.Transport{IdleConnTimeout: 30 * time.Second}
	var err error
	n.secret, err = n.Store.SettingOr(ctx, "node-secret", protocol.NewToken())
	if err != nil {
		return nil, err
	}
	if err := n.Store.TakeLease(ctx, n.Address, leaseLength); err != nil {
		return nil, err
	}
	return n, n.refreshPeers(ctx)
}

// Serve gives the node its rooms. It comes before any call that reaches one.
func (n *Node) Serve(rooms *room.Registry) { n.rooms = rooms }

// Leave ends the lease. The rooms must have been closed.
func (n *Node) Leave() {
	n.transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = n.Store.EndLease(ctx) // if this fails, it runs out by itself
}

// KeepLease renews the lease, and sees how the others keep theirs, until the context ends.
// A node that dies sends no event, so this is the one thing that is polled.
func (n *Node) KeepLease(ctx context.Context) {
	renewedAt := time.Now()
	for hub.Pause(ctx, renewEvery) {
		held, err := n.Store.RenewLease(ctx, leaseLength)
		lapsed := err == nil && !held
		if lapsed {
			err = n.Store.TakeLease(ctx, n.Address, leaseLength)
		}
		if lapsed || time.Since(renewedAt) > leaseLength {
			n.noteLapse()
		}
		if err == nil {
			renewedAt = time.Now()
			_ = n.refreshPeers(ctx) // the next renewal tells of a database that has failed
			n.evictStoppedNodes(ctx)
		}
	}
}

func (n *Node) noteLapse() {
	select {
	case n.lapses <- struct{}{}:
	default:
	}
}

// LetGoAfterLapses unloads every room when the lease has lapsed, so that each is read afresh, wherever it now is.
func (n *Node) LetGoAfterLapses(ctx context.Context) {
	for {
		select {
		case <-n.lapses:
		case <-ctx.Done():
			return
		}
		if count := n.rooms.Len(); count > 0 {
			n.Logger.Warn("this node lost its lease, and lets its rooms go", "rooms", count)
		}
		n.rooms.Unload()
		n.Hub.Publish(hub.Event{Kind: hub.Sweep})
	}
}
