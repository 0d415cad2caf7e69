package player

import (
	"context"
	"slices"
	"sync"

	"tttd/protocol"
)

// A Socket is a connection that has joined as a player. Its methods must not block.
type Socket interface {
	// Dismiss ends it: with a refusal, or with nil if the token is now somebody else's, and may join again.
	Dismiss(refusal error)
}

// A Visit lasts while a socket is open.
type Visit struct {
	socket               Socket
	device, player, room string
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

// Arrive notes a socket to a room or, with no room, a personal one.
func (here *Presence) Arrive(ctx context.Context, caller Caller, room string, socket Socket) *Visit {
	visit := &Visit{socket: socket, device: caller.Device, player: caller.ID, room: room, erased: caller.Erased}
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

// Whereabouts are a player's open sockets.
type Whereabouts struct {
	// CanBeCalled is set if one of them is a personal socket.
	CanBeCalled bool     `json:"can_be_called"`
	Rooms       []string `json:"rooms"`
}

// Present reports whether there is any.
func (w Whereabouts) Present() bool { return w.CanBeCalled || len(w.Rooms) > 0 }

// WhereHere returns the sockets on this server of those players who have any.
func (here *Presence) WhereHere(players []string) map[string]Whereabouts {
	found := map[string]Whereabouts{}
	for _, player := range players {
		for _, visit := range here.visitsOf(player) {
			where := found[player]
			if visit.room == "" {
				where.CanBeCalled = true
			} else {
				where.Rooms = append(where.Rooms, visit.room)
			}
			found[player] = where
		}
	}
	return found
}

// WhereAll returns those on every server that answers.
func (here *Presence) WhereAll(ctx context.Context, players []string) map[string]Whereabouts {
	found := here.WhereHere(players)
	if here.askOtherNodes == nil || len(players) == 0 {
		return found
	}
	for _, node := range here.askOtherNodes(ctx, players) {
		for player, there := range node {
			found[player] = Whereabouts{found[player].CanBeCalled || there.CanBeCalled, append(found[player].Rooms, there.Rooms...)}
		}
	}
	return found
}

// Where is [Presence.WhereAll] for one player.
func (here *Presence) Where(ctx context.Context, player string) Whereabouts {
	return here.WhereAll(ctx, []string{player})[player]
}
