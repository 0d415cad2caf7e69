package player

import (
	"cmp"
	"context"

	"tttd/protocol"
)

// NameForJoin returns the name under which a join comes in, which is not yet clean.
func (p Person) NameForJoin(join protocol.Command) (string, error) {
	if p.Erased && join.NameIfNew != "" {
		return "", errErased // a browser still has the name, and must not bring it back
	}
	return cmp.Or(p.GivenName, join.Name, p.Name, join.NameIfNew, protocol.FriendlyName(p.ID)), nil
}

// Rename gives a person a name of their own choosing, and shows it everywhere.
func (people *People) Rename(ctx context.Context, id, typed string) (Person, error) {
	name, err := protocol.CleanName(typed)
	if err != nil {
		return Person{}, err
	}
	who, err := people.Find(ctx, id)
	if err != nil {
		return Person{}, err
	}
	if who.GivenName != "" {
		return Person{}, ErrNamedByHost
	}
	if who.Name != name {
		if err := people.Store.SetName(ctx, id, name); err != nil {
			return Person{}, err
		}
	}
	people.spreadSoon(ctx, id)
	who.Name = name
	return who, nil
}

// NoteEntry keeps the name under which a caller has entered a tournament, and tells that of anything that it has just missed.
func (people *People) NoteEntry(ctx context.Context, caller Caller, name string) error {
	if caller.GivenName == "" && caller.Name != name {
		if err := people.Store.SetName(ctx, caller.ID, name); err != nil {
			return err
		}
	}
	now, err := people.Find(ctx, caller.ID)
	if err == nil && now.Version != caller.Version {
		people.spreadSoon(ctx, caller.ID)
	}
	return err
}

// KeepName is [room.Config.KeepName]. It leaves the spreading to [People.SpreadChanges], as a room cannot wait for others.
func (people *People) KeepName(seated protocol.Player) error {
	ctx := context.Background()
	who, err := people.Find(ctx, seated.Player)
	if err != nil || who.Name == seated.Name || who.GivenName != "" {
		return err
	}
	return people.Store.SetName(ctx, seated.Player, seated.Name)
}
