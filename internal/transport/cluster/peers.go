package cluster

import (
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"syscall"
	"time"

	"tttd/internal/storage/store"
)

// lateAfter is how long a node may go without renewing its lease before it counts as late. A late
// node's rooms and sockets may be out of reach, so play time stops as in any outage.
const lateAfter = 1500 * time.Millisecond

// A peer is a live node of the cluster, which may be this node.
type peer struct {
	id, address string
	// alive is cancelled when the node's lease is seen to have ended.
	alive  context.Context
	cancel context.CancelFunc
	// endOutage lets game clocks and deadlines run again. It is set only while the node is late to
	// renew its lease.
	endOutage func()
}

func isLate(node store.Node) bool { return node.LeaseLeft < leaseLength-lateAfter }

// evictStoppedNodes ends the lease of each late node that is known to have stopped: its address
// refuses connections, or a newer node has that address. Such a node's sockets have closed, so its
// players have moved on. A node that is only frozen or cut off keeps its lease, as its players need
// that long to notice.
func (n *Node) evictStoppedNodes(ctx context.Context) {
	n.mu.Lock()
	leases := n.leases
	n.mu.Unlock()
	for i, node := range leases {
		isReplaced := slices.ContainsFunc(leases[i+1:], func(newer store.Node) bool { return newer.Address == node.Address })
		if isLate(node) && (isReplaced || refusesConnections(node.Address)) && n.Store.EndLeaseOf(ctx, node) == nil {
			_ = n.refreshPeers(ctx) // if this fails, the next refresh finds the node gone
		}
	}
}

func refusesConnections(address string) bool {
	conn, err := net.DialTimeout("tcp", address, renewEvery/4)
	if err == nil {
		_ = conn.Close()
	}
	return errors.Is(err, syscall.ECONNREFUSED)
}

// refreshPeers reads which nodes are alive, and ends the socket relays to the nodes that have gone.
func (n *Node) refreshPeers(ctx context.Context) error {
	n.refreshing.Lock()
	defer n.refreshing.Unlock()
	live, err := n.Store.Nodes(ctx)
	if err != nil {
		return err
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	before, leaderBefore := n.peers, n.leader()
	n.leases, n.peers = live, make([]*peer, len(live))
	for i, node := range live {
		n.peers[i] = peerFor(node, before)
		n.setLate(n.peers[i], isLate(node))
	}
	for _, p := range before {
		if !slices.Contains(n.peers, p) {
			p.cancel()
			n.setLate(p, false)
			n.Hub.Sweep() // its rooms are free, and its last events may never have been sent
		}
	}
	if n.leader() != leaderBefore {
		close(n.leaderChanged)
		n.leaderChanged = make(chan struct{})
	}
	return nil
}

// peerFor returns the known peer that has a node's id, or else a new peer.
func peerFor(node store.Node, known []*peer) *peer {
	for _, p := range known {
		if p.id == node.ID {
			return p
		}
	}
	p := &peer{id: node.ID, address: node.Address}
	p.alive, p.cancel = context.WithCancel(context.Background())
	return p
}

// setLate stops game clocks and deadlines when a peer becomes late to renew its lease, and ends
// that outage when the peer is no longer late.
func (n *Node) setLate(p *peer, late bool) {
	switch {
	case late && p.endOutage == nil:
		p.endOutage = n.Clock.Stop()
	case !late && p.endOutage != nil:
		p.endOutage()
		p.endOutage = nil
	}
}

func (n *Node) findPeer(id string) *peer {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.peers {
		if p.id == id {
			return p
		}
	}
	return nil
}

// leader returns the id of the oldest live node. The caller holds n.mu.
func (n *Node) leader() string {
	if len(n.peers) == 0 {
		return ""
	}
	return n.peers[0].id
}

// WhileLeading runs work whenever this node is the leader, which is the oldest live node, until the
// context ends. It is for work that one node does for all. Two nodes may briefly both think that
// they lead, so the work must be harmless to run twice at once.
func (n *Node) WhileLeading(ctx context.Context, work func(context.Context)) {
	for ctx.Err() == nil {
		n.mu.Lock()
		leads, changed := n.leader() == n.Store.Self(), n.leaderChanged
		n.mu.Unlock()

		term, endTerm := context.WithCancel(ctx)
		var working sync.WaitGroup
		if leads {
			working.Go(func() { work(term) })
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
		endTerm()
		working.Wait()
	}
}
