package cluster

import (
	"context"
	"slices"
	"sync"
	"time"

	"tttd/internal/store"
)

// A node that has not renewed its lease for this long is late. Its rooms and sockets may be out of reach, so that is an outage.
const lateAfter = 1500 * time.Millisecond

// A node that stays late through so many of this one's renewals has not the database to blame, and loses its lease.
const renewalsToEvict = 3

type peer struct {
	id, address string
	// alive ends with the node's lease.
	alive context.Context
	lose  context.CancelFunc
	// endOutage is set while the node is late.
	endOutage func()
}

func isLate(node store.Node) bool { return node.LeaseLeft < leaseLength-lateAfter }

// evictTheLate follows a renewal. It takes and returns how many in a row each node has been late for.
func (n *Node) evictTheLate(ctx context.Context, before map[string]int) (lateFor map[string]int) {
	n.mu.Lock()
	seen := n.seen
	n.mu.Unlock()
	lateFor = map[string]int{}
	for _, node := range seen {
		if !isLate(node) {
			continue
		}
		if lateFor[node.ID] = before[node.ID] + 1; lateFor[node.ID] >= renewalsToEvict && n.Store.EndLeaseOf(ctx, node) == nil {
			_ = n.lookAround(ctx)
		}
	}
	return lateFor
}

// lookAround reads which nodes are alive, and cuts the hops to those that are not.
func (n *Node) lookAround(ctx context.Context) error {
	n.looking.Lock()
	defer n.looking.Unlock()
	live, err := n.Store.Nodes(ctx)
	if err != nil {
		return err
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	before, leaderBefore := n.peers, n.leader()
	n.seen, n.peers = live, make([]*peer, len(live))
	for i, node := range live {
		n.peers[i] = peerFor(node, before)
		n.setLate(n.peers[i], isLate(node))
	}
	for _, p := range before {
		if !slices.Contains(n.peers, p) {
			p.lose()
			n.setLate(p, false)
			n.Hub.Sweep() // its rooms are free, and its last hints may never have been sent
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
	p.alive, p.lose = context.WithCancel(context.Background())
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
