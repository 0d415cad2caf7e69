package cluster

import (
	"context"
	"net/http"
	"sync"

	"tttd/internal/people/player"
)

// QueryPresence asks each of the other nodes where some players are connected, for
// [player.NewPresence]. A player on a node that does not answer is taken to be away.
func (n *Node) QueryPresence(ctx context.Context, ids []string) []map[string]player.Whereabouts {
	ctx, cancel := context.WithTimeout(ctx, HopWithin)
	defer cancel()
	n.mu.Lock()
	peers := n.peers
	n.mu.Unlock()

	answers := make([]map[string]player.Whereabouts, len(peers))
	var asking sync.WaitGroup
	for i, p := range peers {
		if p.id != n.Store.Self() {
			asking.Go(func() { _ = n.clientOf(p).Do(ctx, http.MethodPost, "/node/presence", ids, &answers[i]) })
		}
	}
	asking.Wait()
	return answers
}
