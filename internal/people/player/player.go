// Package player knows people: who a token is, their name, their devices, how they stand with the host, and whether they are present.
package player

import (
	"cmp"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// A Person is a player as last stored.
type Person struct {
	store.Player
	generated bool
	// approving is set while others see only names that the host has given.
	approving bool
}

// These stand in for a name that may not be shown.
const removedName, formerName = "Removed player", "Former player"

func (p Person) isGone() bool { return p.StandIn != "" || protocol.IsStandIn(p.ID) }

// NamedByHost reports whether their own name is set aside: for one that the host has given, or a generated one.
func (p Person) NamedByHost() bool { return p.GivenName != "" || p.generated }

// knownAs returns the name that others are shown, or "" if the person has none.
func (p Person) knownAs() string {
	switch {
	case p.isGone():
		return formerName
	case p.Removed:
		return removedName
	case p.generated, p.approving:
		return cmp.Or(p.GivenName, protocol.FriendlyName(p.ID))
	}
	return cmp.Or(p.GivenName, p.Name)
}

// Named reports whether the server knows a name for the person.
func (p Person) Named() bool { return p.knownAs() != "" }

// Shown returns the name that others are shown. Somebody who was erased has none until they choose one.
func (p Person) Shown() string {
	if p.Erased && !p.Named() {
		return formerName
	}
	return cmp.Or(p.knownAs(), protocol.FriendlyName(p.ID))
}

// Appearance goes with [Person.Shown].
func (p Person) Appearance() protocol.Appearance {
	switch p.Shown() {
	case formerName:
		return protocol.Appearance{Gone: protocol.GoneErased}
	case removedName:
		return protocol.Appearance{Gone: protocol.GoneRemoved}
	}
	return p.OwnAppearance()
}

// OwnAppearance goes with [Person.Own].
func (p Person) OwnAppearance() protocol.Appearance {
	return protocol.Appearance{Face: cmp.Or(p.Face, protocol.FaceOf(p.ID))}
}

// Own is [Person.Shown] as they see it themselves. After an erasure they are a newcomer.
func (p Person) Own() string {
	p.approving = false
	return cmp.Or(p.knownAs(), protocol.FriendlyName(p.ID))
}

// AwaitsApproval reports whether others are shown a made-up name in place of the one that they have typed.
func (p Person) AwaitsApproval() bool { return p.approving && p.Own() != p.Shown() }

// ShownIn returns their name in a tournament whose organiser may have given them one. The host's word comes first.
func (p Person) ShownIn(organisers string) string {
	if organisers == "" || p.isGone() || p.Removed || p.GivenName != "" {
		return p.Shown()
	}
	return organisers
}

// A Caller is who makes a request.
type Caller struct {
	Person
	// Device is the id that their token gives.
	Device string
	Host   bool
	// edition is the directory's when they were identified.
	edition int64
}

// The refusals that tell somebody what has happened to them.
var (
	ErrRemoved     error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "removed", Message: "the host has removed you"}
	errErased      error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "erased", Message: "this player has been erased"}
	ErrNamedByHost error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "named_by_host", Message: "the host has chosen your name"}
	errSignedOut   error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "signed_out", Message: "another of your devices has signed this one out"}
)
