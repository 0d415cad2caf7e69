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
	// notifyEvery is the least time between batches of events. PostgreSQL's NOTIFY takes a lock on
	// the whole database, so events go in batches, and never with a move's commit.
	notifyEvery = 20 * time.Millisecond
	// eventsPerNotice fits a notice into NOTIFY's 8,000 bytes, as an event is under 80 bytes.
	eventsPerNotice = 90
	reconnectAfter  = 500 * time.Millisecond
)

// A notice is the payload of one NOTIFY: a batch of events, and the id of the node that sent it.
type notice struct {
	From   string     `json:"from"`
	Events hub.Events `json:"events"`
}

// SendEvents passes the events that are published on this node's hub to the other nodes, until the
// context ends.
func (n *Node) SendEvents(ctx context.Context) {
	n.Hub.Serve(ctx, "send events to the other nodes", n.Hub.Outgoing(), func(ctx context.Context, events hub.Events) (time.Duration, error) {
		for batch := range slices.Chunk(events, eventsPerNotice) {
			if err := n.Store.Notify(ctx, string(protocol.Encode(notice{n.Store.Self(), batch}))); err != nil {
				return 0, err
			}
		}
		hub.Pause(ctx, notifyEvery)
		return hub.Never, nil
	})
}

// ReceiveEvents delivers the other nodes' events to this node's hub, until the context ends. Each
// time that it connects to the database it tells the hub's subscribers to read the store afresh, as
// events may have been missed.
func (n *Node) ReceiveEvents(ctx context.Context) {
	for ; ctx.Err() == nil; hub.Pause(ctx, reconnectAfter) {
		err := n.Store.Listen(ctx, n.Hub.Sweep, n.receive)
		n.Logger.Debug("not listening for events", "error", err)
	}
}

func (n *Node) receive(text string) {
	var got notice
	if err := json.Unmarshal([]byte(text), &got); err != nil || got.From == n.Store.Self() {
		return
	}
	for _, event := range got.Events {
		n.Hub.Deliver(event)
	}
}
