package cluster

import (
	"context"
	"crypto/subtle"
	"errors"
	"net/http"
	"time"

	"tttd/client"
	"tttd/protocol"
	"tttd/room"
)

const (
	secretHeader = "Tttd-Node-Secret"
	// ClientHeader carries the client's address over a hop, for its limits.
	ClientHeader = "Tttd-Client-Address"
	// HopWithin is how long another node has to answer.
	HopWithin = 2 * time.Second
)

var errMoving = protocol.Errorf(protocol.CodeUnavailable, "the room is moving to another server; try again shortly")

// A Hop is the way to the node that owns a room.
type Hop struct {
	// Client sends the cluster's secret with its requests.
	Client client.Client
	// Alive ends when that node's lease does.
	Alive context.Context
}

// Locate returns the way to a room's owner, or nil once the room is in memory here.
func (n *Node) Locate(ctx context.Context, code string) (*Hop, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*HopWithin)
	defer cancel()
	for range 2 { // another node may claim it between the look and the load
		owner, err := n.Store.Owner(ctx, code)
		if err != nil {
			return nil, err
		}
		if owner != "" && owner != n.Store.Self() {
			return n.hopTo(ctx, owner)
		}
		if err := n.rooms.Load(ctx, code); !errors.Is(err, room.ErrFenced) {
			return nil, err
		}
	}
	return nil, errMoving
}

func (n *Node) hopTo(ctx context.Context, id string) (*Hop, error) {
	for range 2 { // it may have started since the last look
		if p := n.findPeer(id); p != nil {
			return &Hop{n.clientOf(p), p.alive}, nil
		}
		if err := n.refreshPeers(ctx); err != nil {
			return nil, err
		}
	}
	return nil, errMoving
}

func (n *Node) clientOf(p *peer) client.Client {
	return client.Client{URL: "http://" + p.address, HTTP: &http.Client{Transport: withSecret{n}}}
}

type withSecret struct{ *Node }

func (s withSecret) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(secretHeader, s.secret)
	return s.transport.RoundTrip(r)
}

// IsFromNode reports whether a request comes from a node of this cluster. The nil node has no cluster.
func (n *Node) IsFromNode(r *http.Request) bool {
	return n != nil && subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(n.secret)) == 1
}

// Rooms is a node's registry, whose orders reach rooms on any node.
type Rooms struct {
	*room.Registry
	Node *Node
}

// Order carries an order to the room's owner.
func (r Rooms) Order(ctx context.Context, code string, order room.Order) error {
	hop, err := r.Node.Locate(ctx, code)
	if err != nil {
		return err
	}
	if hop == nil {
		return r.Registry.Order(ctx, code, order)
	}
	ctx, cancel := context.WithTimeout(ctx, HopWithin)
	defer cancel()
	return hop.Client.Do(ctx, http.MethodPost, "/node/rooms/"+code+"/orders", order, nil)
}
