// Package player knows people: who a token is, their name, their devices, how they stand with the host, and whether they are present.
package player

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"tttd/internal/store"
	"tttd/protocol"
	"tttd/room"
)

// Rooms is how a change reaches rooms, wherever they run.
type Rooms interface {
	Order(ctx context.Context, code string, order room.Order) error
}

// Tournaments keep a copy of each entrant's name, as each has twins and an organiser of its own.
type Tournaments interface {
	// CatchUpWith brings every tournament that names a person in line with them.
	CatchUpWith(context.Context, Person) error
	// EntrantNames returns names by player id, or nil for a tournament that is gone.
	EntrantNames(ctx context.Context, code string) (map[string]string, error)
}

// People may be used from many goroutines, and on many servers, at once.
type People struct {
	Store       *store.Store
	AnyRoom     Rooms
	Tournaments Tournaments
	// AskOtherNodes returns, for each other node of a cluster, where some players are there. It is nil on a single server.
	AskOtherNodes func(ctx context.Context, players []string) []map[string]Whereabouts
	// GeneratedNames, if set, says whether the host allows only those.
	GeneratedNames func() bool
	Logger         *slog.Logger

	presence presence
}

// A Person is a player as last stored.
type Person struct{ store.Player }

// These stand in for a name that may not be shown. The pages translate them.
const removedName, formerName = "Removed player", "Former player"

// knownAs returns the name that others are shown, or "" if the person has none.
func (p Person) knownAs() string {
	switch {
	case p.StandIn != "":
		return formerName
	case p.Removed:
		return removedName
	}
	return cmp.Or(p.GivenName, p.Name)
}

// Named reports whether the server knows a name for the person.
func (p Person) Named() bool { return p.knownAs() != "" }

// Shown returns the name that others are shown.
func (p Person) Shown() string { return cmp.Or(p.knownAs(), protocol.FriendlyName(p.ID)) }

// A Caller is who makes a request.
type Caller struct {
	Person
	// Device is the id that their token gives.
	Device string
	Host   bool
	// reviews is how often this server had looked at its sockets again when the caller was identified.
	reviews int64
}

// The refusals that tell somebody what has happened to them.
var (
	ErrRemoved     error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "removed", Message: "the host has removed you"}
	errErased      error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "erased", Message: "this player has been erased"}
	ErrNamedByHost error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "named_by_host", Message: "the host has chosen your name"}
	errSignedOut   error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "signed_out", Message: "another of your devices has signed this one out"}
)

// Identify returns a token's owner, and stores nothing. With [ErrRemoved] it returns them too.
func (people *People) Identify(ctx context.Context, token string) (Caller, error) {
	device, err := protocol.PlayerID(token)
	if err != nil {
		return Caller{}, err
	}
	return people.ownerOf(ctx, device)
}

func (people *People) ownerOf(ctx context.Context, device string) (Caller, error) {
	caller := Caller{Device: device, reviews: people.presence.reviews.Load()}
	row, err := people.Store.OwnerOf(ctx, device)
	caller.Person = people.personOf(row)
	switch {
	case errors.Is(err, store.ErrSignedOut):
		return Caller{}, errSignedOut
	case err != nil:
		return Caller{}, err
	case caller.StandIn != "":
		return Caller{}, errErased
	case caller.Removed:
		return caller, ErrRemoved
	}
	return caller, nil
}

// Find returns a person, who may be unknown.
func (people *People) Find(ctx context.Context, id string) (Person, error) {
	row, err := people.Store.Player(ctx, id)
	return people.personOf(row), err
}

// personOf treats a generated name as one that the host has given, so that a person's own is kept for later.
func (people *People) personOf(row store.Player) Person {
	if people.onlyGeneratedNames() && row.GivenName == "" && row.ID != "" {
		row.GivenName = protocol.FriendlyName(row.ID)
	}
	return Person{row}
}

func (people *People) onlyGeneratedNames() bool {
	return people.GeneratedNames != nil && people.GeneratedNames()
}
