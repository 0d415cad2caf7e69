package player

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tttd/internal/hub"
	"tttd/protocol"
)

// clockSlack allows for nodes whose clocks differ, and for a write that was slow.
const clockSlack = time.Minute

// A Socket is a connection that has joined as a player. Its methods must not block.
type Socket interface {
	// Renamed says that the player has another name.
	Renamed(name string)
	// Dismiss ends it: with a refusal, or with nil if the token is now somebody else's, and may join again.
	Dismiss(refusal error)
}

// A Visit lasts while a socket is open.
type Visit struct {
	socket               Socket
	device, player, room string
	// The lock of presence guards these two.
	name   string
	erased bool
}

// presence has this server's visits.
type presence struct {
	mu       sync.Mutex
	byPlayer map[string][]*Visit
	reviews  atomic.Int64
}

// Arrive notes a socket to a room or, with no room, a personal one.
func (people *People) Arrive(ctx context.Context, caller Caller, room string, socket Socket) *Visit {
	visit := &Visit{socket: socket, device: caller.Device, player: caller.ID, room: room, name: caller.knownAs(), erased: caller.Erased}
	if visit.player == visit.device {
		visit.player = visit.device // so that they share their memory
	}
	here := &people.presence
	here.mu.Lock()
	if here.byPlayer == nil {
		here.byPlayer = map[string][]*Visit{}
	}
	here.byPlayer[visit.player] = append(here.byPlayer[visit.player], visit)
	here.mu.Unlock()

	// A change may have been looked at after the caller was identified, and before they were here.
	if here.reviews.Load() != caller.reviews {
		_ = people.review(ctx, visit) // the next sweep makes up for a failure
	}
	return visit
}

// Leave ends a visit.
func (people *People) Leave(visit *Visit) {
	here := &people.presence
	here.mu.Lock()
	defer here.mu.Unlock()
	here.byPlayer[visit.player] = slices.DeleteFunc(here.byPlayer[visit.player], func(v *Visit) bool { return v == visit })
	if len(here.byPlayer[visit.player]) == 0 {
		delete(here.byPlayer, visit.player)
	}
}

func (here *presence) visitsOf(player string) []*Visit {
	here.mu.Lock()
	defer here.mu.Unlock()
	return slices.Clone(here.byPlayer[player])
}

// ReviewSockets keeps this server's sockets in line with their players, until the context ends.
func (people *People) ReviewSockets(ctx context.Context, hints *hub.Hub) {
	sweptAt := time.Now()
	hints.Follow(ctx, "follow changes in players", hub.All(hub.PlayerChanged), func(ctx context.Context, hints hub.Hints) (time.Duration, error) {
		began := time.Now()
		changed, err := people.changedSince(ctx, hints, sweptAt)
		if err != nil {
			return 0, err
		}
		people.presence.reviews.Add(1)
		for _, id := range changed {
			for _, visit := range people.presence.visitsOf(id) {
				if err := people.review(ctx, visit); err != nil {
					return 0, err
				}
			}
		}
		if hints.Has(hub.Sweep) {
			sweptAt = began
		}
		return hub.Never, nil
	})
}

func (people *People) changedSince(ctx context.Context, hints hub.Hints, sweptAt time.Time) (ids []string, err error) {
	if hints.Has(hub.Sweep) {
		ids, err = people.Store.ChangedPlayers(ctx, sweptAt.Add(-clockSlack))
	}
	for _, hint := range hints {
		ids = append(ids, hint.Player)
	}
	return ids, err
}

func (people *People) review(ctx context.Context, visit *Visit) error {
	now, err := people.ownerOf(ctx, visit.device)
	if protocol.CodeOf(err) == protocol.CodeUnavailable {
		return err
	}
	people.presence.mu.Lock()
	defer people.presence.mu.Unlock()
	switch {
	case err != nil || now.ID != visit.player:
		visit.socket.Dismiss(err)
	case now.Erased && !visit.erased:
		visit.socket.Dismiss(errErased)
	case now.knownAs() != visit.name:
		visit.socket.Renamed(now.Shown())
	}
	visit.name, visit.erased = now.knownAs(), now.Erased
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
func (people *People) WhereHere(players []string) map[string]Whereabouts {
	found := map[string]Whereabouts{}
	for _, player := range players {
		for _, visit := range people.presence.visitsOf(player) {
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
func (people *People) WhereAll(ctx context.Context, players []string) map[string]Whereabouts {
	found := people.WhereHere(players)
	if people.AskOtherNodes == nil || len(players) == 0 {
		return found
	}
	for _, node := range people.AskOtherNodes(ctx, players) {
		for player, there := range node {
			found[player] = Whereabouts{found[player].CanBeCalled || there.CanBeCalled, append(found[player].Rooms, there.Rooms...)}
		}
	}
	return found
}

// Where is [People.WhereAll] for one player.
func (people *People) Where(ctx context.Context, player string) Whereabouts {
	return people.WhereAll(ctx, []string{player})[player]
}
