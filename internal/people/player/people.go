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

// clockSlack is how far the periodic search for changed players looks back before the start of the
// previous search. It allows for nodes whose clocks differ, and for a write that was slow.
const clockSlack = time.Minute

// Rooms is how a change to a person reaches rooms. Order asks a room, on any server, to make a
// change. Review has the rooms on this server that show a player look that player up again.
type Rooms interface {
	Order(ctx context.Context, code string, order room.Order) error
	Review(ctx context.Context, player string)
}

// Tournaments is how a change to a person reaches their tournaments. CatchUpWith applies a removal,
// its undoing or an erasure. TransferTo hands a player's tournaments to a successor, when the
// player's last device is linked to that successor.
type Tournaments interface {
	CatchUpWith(context.Context, Person) error
	TransferTo(ctx context.Context, gone string, successor Person) error
}

// People makes the changes to people: names, faces, devices, the host's decisions and erasure. Each
// change is stored first, and then carried to sockets, rooms and tournaments: see [People.Refresh]
// and [People.SpreadChanges]. It may be used from many goroutines, and on many servers, at once.
type People struct {
	Names
	*Presence
	Store       Store
	Hub         *hub.Hub
	Rooms       Rooms
	Tournaments Tournaments
	Logger      *slog.Logger
}

// NameForJoin returns the name that a join command asks for, which the caller must still clean. It
// returns "" if the person keeps their present name. It fails with forbidden if a browser offers a
// remembered name for a person who was erased.
func (p Person) NameForJoin(join protocol.Command) (string, error) {
	switch {
	case p.Erased && join.NameIfNew != "":
		// A browser still has the erased name, and must not bring it back.
		return "", errErased
	case p.NamedByHost() || p.Named() && cmp.Or(join.Name, p.Name) == p.Name:
		return "", nil
	}
	return cmp.Or(join.Name, join.NameIfNew, protocol.FriendlyName(p.ID)), nil
}

// Rename gives a person a name of their own choosing, and returns the cleaned name once this server
// shows it everywhere. It fails with [ErrNamedByHost] while the host decides the person's name.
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

// ChooseFace stores a person's face, and returns once this server shows the face everywhere.
func (people *People) ChooseFace(ctx context.Context, id string, face int) error {
	if err := people.Store.SetFace(ctx, id, face); err != nil {
		return err
	}
	return people.Refresh(ctx, id)
}

// AllowRename fails with [ErrNamedByHost] for somebody who may not choose their own name.
func (d *Directory) AllowRename(ctx context.Context, id string) error {
	who, err := d.Find(ctx, id)
	if who.NamedByHost() {
		return ErrNamedByHost
	}
	return err
}

// Moderate stores the host's decision to rename, remove or let back a player, and carries the
// decision to the player's seats and tournaments.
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

// Follow calls [People.Refresh] for each person who is changed on any server, until the context
// ends.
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

// Refresh makes this server show a change to a person. The cache forgets the person, and then their
// sockets, and the feeds and rooms that show them, look the person up again.
func (people *People) Refresh(ctx context.Context, id string) error {
	people.forget(id)
	return people.showAgain(ctx, id)
}

// refreshAll is [People.Refresh] for many people. It drops them all from the cache before any is
// looked up again, so that a tournament numbers its look-alike names once, and not once for each
// person.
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
