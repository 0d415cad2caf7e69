package cluster

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

const (
	// NOTIFY takes a lock on the whole database, so hints go in batches, and never with a move's commit.
	notifyEvery = 20 * time.Millisecond
	// A hint is under 80 bytes, and PostgreSQL passes on 8,000.
	hintsPerNotice = 90
	listenAgain    = 500 * time.Millisecond
)

type notice struct {
	From  string    `json:"from"`
	Hints hub.Hints `json:"hints"`
}

// SendHints passes what is published here to the other nodes, until the context ends.
func (n *Node) SendHints(ctx context.Context) {
	n.Hub.Serve(ctx, "send hints to the other nodes", n.Hub.Outgoing(), func(ctx context.Context, hints hub.Hints) (time.Duration, error) {
		for batch := range slices.Chunk(hints, hintsPerNotice) {
			if err := n.Store.Notify(ctx, string(protocol.Encode(notice{n.Store.Self(), batch}))); err != nil {
				return 0, err
			}
		}
		hub.Pause(ctx, notifyEvery)
		return hub.Never, nil
	})
}

// ReceiveHints delivers the other nodes' hints, until the context ends. It sweeps whenever it has had to connect.
func (n *Node) ReceiveHints(ctx context.Context) {
	for ; ctx.Err() == nil; hub.Pause(ctx, listenAgain) {
		err := n.Store.Listen(ctx, n.Hub.Sweep, n.receive)
		n.Logger.Debug("not listening for hints", "error", err)
	}
}

func (n *Node) receive(text string) {
	var got notice
	if err := json.Unmarshal([]byte(text), &got); err != nil || got.From == n.Store.Self() {
		return
	}
	for _, hint := range got.Hints {
		n.Hub.Deliver(hint)
	}
}
