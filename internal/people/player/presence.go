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
	// Dismiss closes the socket. The refusal says why. It is nil if the token now belongs to
	// another player, and may join again.
	Dismiss(refusal error)
}

// A Place says what a socket is connected to: a room, one of our own pages or, for the zero Place,
// the API's personal socket.
type Place struct {
	Room string
	// IsPage is set for the socket on which one of our own web pages learns what waits for its
	// player.
	IsPage bool
}

// A Visit is one open socket of a player, from [Presence.Arrive] until [Presence.Leave].
type Visit struct {
	// Hidden is set while the socket's screen is out of sight, as on a locked phone.
	Hidden atomic.Bool

	socket         Socket
	device, player string
	place          Place
	// erased says whether the player had been erased when this socket was last checked. The lock of
	// [Presence] guards it.
	erased bool
}

// Presence tracks which players have sockets open on this server, and can ask the other servers of
// a cluster. It may be used from many goroutines at once.
type Presence struct {
	directory *Directory
	// askOtherNodes returns the whereabouts of some players on each other node of a cluster. It is
	// nil on a single server.
	askOtherNodes func(ctx context.Context, players []string) []map[string]Whereabouts

	mu       sync.Mutex
	byPlayer map[string][]*Visit
}

// NewPresence returns a Presence that knows of no sockets yet. askOtherNodes finds where players
// are connected on a cluster's other nodes, and is nil on a single server.
func NewPresence(directory *Directory, askOtherNodes func(context.Context, []string) []map[string]Whereabouts) *Presence {
	return &Presence{directory: directory, askOtherNodes: askOtherNodes, byPlayer: map[string][]*Visit{}}
}

// Arrive records that a caller has opened a socket. Pass the visit to [Presence.Leave] when the
// socket closes.
func (here *Presence) Arrive(ctx context.Context, caller Caller, place Place, socket Socket) *Visit {
	visit := &Visit{socket: socket, device: caller.Device, player: caller.ID, place: place, erased: caller.Erased}
	if visit.player == visit.device {
		// Let the two equal strings share their memory.
		visit.player = visit.device
	}
	here.mu.Lock()
	here.byPlayer[visit.player] = append(here.byPlayer[visit.player], visit)
	here.mu.Unlock()

	// The caller may have changed after they were identified, but before a review could find this
	// visit.
	if here.directory.Edition() != caller.edition {
		_ = here.review(ctx, visit) // the next sweep makes up for a failure
	}
	return visit
}

// Leave records that a visit's socket has closed.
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

// reviewSockets closes each of a player's sockets on this server that may no longer act as that
// player: see [Presence.review].
func (here *Presence) reviewSockets(ctx context.Context, player string) error {
	for _, visit := range here.visitsOf(player) {
		if err := here.review(ctx, visit); err != nil {
			return err
		}
	}
	return nil
}

// review dismisses a socket whose player has been removed or erased, or whose device has been
// signed out or linked to another player.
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
