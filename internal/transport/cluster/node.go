// Package cluster makes servers that share a PostgreSQL database act as one. Each room is owned by
// one node at a time, and the other nodes pass its requests on to that owner.
//
// Safety comes from the store alone, which refuses a commit from a room's old owner. Leases are for
// speed: they say when a room may be taken over, and tell the old owner to let go.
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

// A node's lease is its claim to be alive. Once the lease has run out, its rooms may be taken over.
const leaseLength, renewEvery = 10 * time.Second, 500 * time.Millisecond

// Config has what a node needs to join a cluster.
type Config struct {
	Store Store
	Hub   *hub.Hub
	// Clock is the time on which game clocks and deadlines run. It is stopped while any node is
	// late to renew its lease.
	Clock *outage.Clock
	// Address is the host and port at which the other nodes reach this node.
	Address string
	Logger  *slog.Logger
}

// A Node is this server's membership of a cluster: its lease, and its view of the other nodes.
// [Join] makes it. The server then runs [Node.KeepLease], [Node.UnloadRoomsOnLeaseLoss],
// [Node.SendEvents] and [Node.ReceiveEvents] as workers, and [Node.Locate] finds a room's owner.
type Node struct {
	Config
	secret    string
	rooms     *room.Registry
	transport *http.Transport
	// lapses tells UnloadRoomsOnLeaseLoss that this node's lease has run out.
	lapses chan struct{}

	// refreshing is held for a whole refresh, so that an older list of nodes cannot replace a
	// newer.
	refreshing sync.Mutex
	mu         sync.Mutex
	// leases and peers both list the live nodes, this node too, oldest first.
	leases []store.Node
	peers  []*peer
	// leaderChanged is closed and replaced when the oldest node changes.
	leaderChanged chan struct{}
}

// Join adds this server to the cluster, by taking a lease in the store.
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

// Serve gives the node this server's rooms. Call it before [Node.Locate] or
// [Node.UnloadRoomsOnLeaseLoss].
func (n *Node) Serve(rooms *room.Registry) { n.rooms = rooms }

// Leave ends the lease, so that other nodes can take over this node's rooms at once. The rooms must
// have been closed.
func (n *Node) Leave() {
	n.transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = n.Store.EndLease(ctx) // if this fails, the lease runs out by itself
}

// KeepLease renews this node's lease and checks the other nodes' leases, until the context ends. A
// node that dies sends no event, so leases are the one thing that is polled.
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
			_ = n.refreshPeers(ctx) // if the database has failed, the next renewal finds out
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

// UnloadRoomsOnLeaseLoss unloads every room each time that this node's lease has run out, until the
// context ends. Another node may have taken a room meanwhile, so each must be read afresh.
func (n *Node) UnloadRoomsOnLeaseLoss(ctx context.Context) {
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
