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
	// ClientHeader carries the client's address to the room's owner, so that the owner applies its
	// limits to the client and not to the relaying node.
	ClientHeader = "Tttd-Client-Address"
	// HopWithin is how long another node has to answer.
	HopWithin = 2 * time.Second
)

var errMoving = protocol.Errorf(protocol.CodeUnavailable, "the room is moving to another server; try again shortly")

// A Hop is the means to reach the other node that owns a room.
type Hop struct {
	// Client calls the node that owns the room, and adds the cluster's secret to each request.
	Client client.Client
	// Alive is cancelled when the lease of the node that owns the room is seen to have ended.
	Alive context.Context
}

// Locate returns a hop to the node that owns a room. If the owner is this node or nobody, Locate
// loads the room here and returns nil. It fails with unavailable while the room is changing owner.
func (n *Node) Locate(ctx context.Context, code string) (*Hop, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*HopWithin)
	defer cancel()
	for range 2 { // another node may claim the room between Owner and Load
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
	for range 2 { // the node may have started since the last refresh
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

// withSecret is an [http.RoundTripper] that adds the cluster's secret to each request.
type withSecret struct{ *Node }

func (s withSecret) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set(secretHeader, s.secret)
	return s.transport.RoundTrip(r)
}

// IsFromNode reports whether a request carries this cluster's secret. It may be called on a nil
// Node, as a single server has, and then reports false.
func (n *Node) IsFromNode(r *http.Request) bool {
	return n != nil && subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(n.secret)) == 1
}

// Rooms is a [room.Registry] whose orders reach a room on whichever node owns it.
type Rooms struct {
	*room.Registry
	Node *Node
}

// Order asks a room for a change on the server's own behalf, here or by a request to the node that
// owns it.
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
