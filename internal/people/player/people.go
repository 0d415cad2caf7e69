package player

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

// clockSlack allows for nodes whose clocks differ, and for a write that was slow.
const clockSlack = time.Minute

// Rooms is how a change reaches rooms: an order on any server, and a review on this one.
type Rooms interface {
	Order(ctx context.Context, code string, order room.Order) error
	Review(ctx context.Context, player string)
}

// Tournaments follow a removal, its undoing, an erasure, and the loss of a last device.
type Tournaments interface {
	CatchUpWith(context.Context, Person) error
	TransferTo(ctx context.Context, gone string, successor Person) error
}

// People changes people. It may be used from many goroutines, and on many servers, at once.
type People struct {
	Names
	*Presence
	Store       Store
	Hub         *hub.Hub
	Rooms       Rooms
	Tournaments Tournaments
	Logger      *slog.Logger
}

// NameForJoin returns the name that a join offers, which is not yet clean. It is "" if they keep the one that they have.
func (p Person) NameForJoin(join protocol.Command) (string, error) {
	switch {
	case p.Erased && join.NameIfNew != "":
		return "", errErased // a browser still has the name, and must not bring it back
	case p.NamedByHost() || p.Named() && cmp.Or(join.Name, p.Name) == p.Name:
		return "", nil
	}
	return cmp.Or(join.Name, join.NameIfNew, protocol.FriendlyName(p.ID)), nil
}

// Rename gives a person a name of their own choosing, and returns it once this server shows it everywhere.
func (people *People) Rename(ctx context.Context, id, typed string) (name string, err error) {
	name, err = protocol.CleanName(typed)
	if err != nil {
		return "", err
	}
	if err := people.AllowRename(ctx, id); err != nil {
		return "", err
	}
	if err := people.Keep(id, name); err != nil {
		return "", err
	}
	return name, people.Refresh(ctx, id)
}

// ChooseFace returns once this server shows it everywhere.
func (people *People) ChooseFace(ctx context.Context, id string, face int) error {
	if err := people.Store.SetFace(ctx, id, face); err != nil {
		return err
	}
	return people.Refresh(ctx, id)
}

// AllowRename fails with forbidden for somebody who may not choose their own name.
func (d *Directory) AllowRename(ctx context.Context, id string) error {
	who, err := d.Find(ctx, id)
	if who.NamedByHost() {
		return ErrNamedByHost
	}
	return err
}

// Moderate stores the host's decision about a player, and carries it to their seats and tournaments.
func (people *People) Moderate(ctx context.Context, id string, change protocol.PlayerChange) error {
	if change.Name != nil && *change.Name != "" {
		name, err := protocol.CleanName(*change.Name)
		if err != nil {
			return err
		}
		change.Name = &name
	}
	before, err := people.Find(ctx, id)
	if err != nil {
		return err
	}
	after := before
	if change.Name != nil {
		after.GivenName = *change.Name
	}
	if err := people.Store.Moderate(ctx, id, change, after.Shown() != before.Shown()); err != nil {
		return err
	}
	_ = people.spread(ctx, id, false) // [People.SpreadChanges] makes up for a failure
	return nil
}

// Follow shows the changes that were made on any server, until the context ends.
func (people *People) Follow(ctx context.Context) {
	sweptAt := time.Now()
	people.Hub.Follow(ctx, "follow changes in players", hub.All(hub.PlayerChanged), func(ctx context.Context, events hub.Events) (time.Duration, error) {
		if !events.Has(hub.Sweep) {
			return hub.Never, people.refreshAll(ctx, events.Players())
		}
		began := time.Now()
		changed, err := people.Store.ChangedPlayers(ctx, sweptAt.Add(-clockSlack))
		if err != nil {
			return 0, err
		}
		if err = people.refreshAll(ctx, append(changed, events.Players()...)); err == nil {
			sweptAt = began
		}
		return hub.Never, err
	})
}

// Refresh is the way of every change to a person on this server: the cache forgets them, and then their sockets, the feeds
// that show them and the rooms that show them look again.
func (people *People) Refresh(ctx context.Context, id string) error {
	people.forget(id)
	return people.showAgain(ctx, id)
}

// refreshAll forgets everyone before it shows anyone, so that a tournament tells its names apart once, and not once for each.
func (people *People) refreshAll(ctx context.Context, ids []string) error {
	for _, id := range ids {
		people.forget(id)
	}
	return forEach(ids, func(id string) error { return people.showAgain(ctx, id) })
}

func (people *People) showAgain(ctx context.Context, id string) error {
	err := people.reviewSockets(ctx, id)
	people.Hub.Deliver(hub.Event{Kind: hub.NameChanged, Player: id})
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	people.Rooms.Review(ctx, id)
	return err
}
