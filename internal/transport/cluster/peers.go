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

// A node that has not renewed its lease for this long is late. Its rooms and sockets may be out of reach, so that is an outage.
const lateAfter = 1500 * time.Millisecond

type peer struct {
	id, address string
	// alive ends with the node's lease.
	alive  context.Context
	cancel context.CancelFunc
	// endOutage is set while the node is late.
	endOutage func()
}

func isLate(node store.Node) bool { return node.LeaseLeft < leaseLength-lateAfter }

// evictStoppedNodes ends the leases of late nodes that are known to have stopped. Their sockets have closed, so their players
// have moved on. Those of a node that is only frozen or cut off need the rest of its lease to notice.
func (n *Node) evictStoppedNodes(ctx context.Context) {
	n.mu.Lock()
	leases := n.leases
	n.mu.Unlock()
	for i, node := range leases {
		isReplaced := slices.ContainsFunc(leases[i+1:], func(newer store.Node) bool { return newer.Address == node.Address })
		if isLate(node) && (isReplaced || refusesConnections(node.Address)) && n.Store.EndLeaseOf(ctx, node) == nil {
			_ = n.refreshPeers(ctx) // or else the next look finds it gone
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

// refreshPeers reads which nodes are alive, and cuts the hops to those that are not.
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

// leader returns the id of the oldest node. It needs the lock.
func (n *Node) leader() string {
	if len(n.peers) == 0 {
		return ""
	}
	return n.peers[0].id
}

// WhileLeading runs work that one node does for all, whenever this is the oldest. Two that both think so must do no harm.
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
