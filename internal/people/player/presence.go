package player

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"tttd/protocol"
)

// A Socket is a connection that has joined as a player. Its methods must not block.
type Socket interface {
	// Dismiss ends it: with a refusal, or with nil if the token is now somebody else's, and may join again.
	Dismiss(refusal error)
}

// A Place says what a socket is connected to. The zero Place is the API's personal socket.
type Place struct {
	Room string
	// IsPage is set for the socket on which one of our own pages follows its player.
	IsPage bool
}

// A Visit lasts while a socket is open.
type Visit struct {
	// Hidden is set while the socket's screen is out of sight, as on a locked phone.
	Hidden atomic.Bool

	socket         Socket
	device, player string
	place          Place
	// The lock of [Presence] guards it.
	erased bool
}

// Presence has this server's visits.
type Presence struct {
	directory *Directory
	// askOtherNodes returns, for each other node of a cluster, where some players are there. It is nil on a single server.
	askOtherNodes func(ctx context.Context, players []string) []map[string]Whereabouts

	mu       sync.Mutex
	byPlayer map[string][]*Visit
}

// NewPresence returns one in which nobody is here.
func NewPresence(directory *Directory, askOtherNodes func(context.Context, []string) []map[string]Whereabouts) *Presence {
	return &Presence{directory: directory, askOtherNodes: askOtherNodes, byPlayer: map[string][]*Visit{}}
}

// Arrive notes a socket.
func (here *Presence) Arrive(ctx context.Context, caller Caller, place Place, socket Socket) *Visit {
	visit := &Visit{socket: socket, device: caller.Device, player: caller.ID, place: place, erased: caller.Erased}
	if visit.player == visit.device {
		visit.player = visit.device // so that they share their memory
	}
	here.mu.Lock()
	here.byPlayer[visit.player] = append(here.byPlayer[visit.player], visit)
	here.mu.Unlock()

	// A change may have been looked at after the caller was identified, and before they were here.
	if here.directory.Edition() != caller.edition {
		_ = here.review(ctx, visit) // the next sweep makes up for a failure
	}
	return visit
}

// Leave ends a visit.
func (here *Presence) Leave(visit *Visit) {
	here.mu.Lock()
	defer here.mu.Unlock()
	here.byPlayer[visit.player] = slices.DeleteFunc(here.byPlayer[visit.player], func(v *Visit) bool { return v == visit })
	if len(here.byPlayer[visit.player]) == 0 {
		delete(here.byPlayer, visit.player)
	}
}

func (here *Presence) visitsOf(player string) []*Visit {
	here.mu.Lock()
	defer here.mu.Unlock()
	return slices.Clone(here.byPlayer[player])
}

// reviewSockets ends those of somebody who has been removed, erased or signed out.
func (here *Presence) reviewSockets(ctx context.Context, player string) error {
	for _, visit := range here.visitsOf(player) {
		if err := here.review(ctx, visit); err != nil {
			return err
		}
	}
	return nil
}

func (here *Presence) review(ctx context.Context, visit *Visit) error {
	now, err := here.directory.ownerOf(ctx, visit.device)
	if protocol.CodeOf(err) == protocol.CodeUnavailable {
		return err
	}
	here.mu.Lock()
	defer here.mu.Unlock()
	switch {
	case err != nil || now.ID != visit.player:
		visit.socket.Dismiss(err)
	case now.Erased && !visit.erased:
		visit.socket.Dismiss(errErased)
	}
	visit.erased = now.Erased
	return nil
}
