// Package player knows who people are: whose a token is, their names and devices, whether the host
// has removed them, and where they are connected.
//
// [Directory] looks people up, [Names] puts their names on records, [Presence] tracks their
// sockets, and [People] changes them.
package player

import (
	"cmp"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// A Person is a player's stored row, with the host's rules for names at the time of reading. It is
// a copy: [Directory] gives it out, and [People] changes the row. [Person.Shown] is the name to
// show.
type Person struct {
	store.Player
	// generated is set while the host allows only generated names.
	generated bool
	// approving is set while others see only the names that the host has given or approved.
	approving bool
}

// These are shown in place of the name of somebody who was removed, or erased.
const removedName, formerName = "Removed player", "Former player"

// isGone reports whether the person is being erased, or is a stand-in: the anonymous id that
// replaces an erased player in records.
func (p Person) isGone() bool { return p.StandIn != "" || protocol.IsStandIn(p.ID) }

// NamedByHost reports whether the host decides the person's name, by giving them a name or by
// allowing only generated names.
func (p Person) NamedByHost() bool { return p.GivenName != "" || p.generated }

// knownAs returns the name that others are shown, or "" if the person has none.
func (p Person) knownAs() string {
	switch {
	case p.isGone():
		return formerName
	case p.Removed:
		return removedName
	case p.generated, p.approving, protocol.IsMadeUp(p.ID):
		return cmp.Or(p.GivenName, protocol.FriendlyName(p.ID))
	}
	return cmp.Or(p.GivenName, p.Name)
}

// Named reports whether the server knows a name for the person.
func (p Person) Named() bool { return p.knownAs() != "" }

// Shown returns the name that others are shown, which is generated if the person has no name.
// Somebody who was erased is "Former player" until they choose a name.
func (p Person) Shown() string {
	if p.Erased && !p.Named() {
		return formerName
	}
	return cmp.Or(p.knownAs(), protocol.FriendlyName(p.ID))
}

// Appearance returns what others are shown beside [Person.Shown]: the person's face, or that they
// were removed or erased.
func (p Person) Appearance() protocol.Appearance {
	switch p.Shown() {
	case formerName:
		return protocol.Appearance{Gone: protocol.GoneErased}
	case removedName:
		return protocol.Appearance{Gone: protocol.GoneRemoved}
	}
	return p.OwnAppearance()
}

// OwnAppearance returns the face that the person sees beside [Person.Own].
func (p Person) OwnAppearance() protocol.Appearance {
	return protocol.Appearance{Face: cmp.Or(p.Face, protocol.FaceOf(p.ID))}
}

// Own returns the name that the person sees for themselves, even while it awaits approval. After an
// erasure they have a newcomer's generated name.
func (p Person) Own() string {
	p.approving = false
	return cmp.Or(p.knownAs(), protocol.FriendlyName(p.ID))
}

// AwaitsApproval reports whether others are shown a generated name in place of the name that the
// person has typed.
func (p Person) AwaitsApproval() bool { return p.approving && p.Own() != p.Shown() }

// ShownIn returns the person's name in a tournament, given the name that its organiser has given
// them, or "". A name from the host, a removal or an erasure overrides the organiser's name.
func (p Person) ShownIn(organisers string) string {
	if organisers == "" || p.isGone() || p.Removed || p.GivenName != "" {
		return p.Shown()
	}
	return organisers
}

// A Caller is the person who makes a request. [Directory.Identify] finds the caller from a token.
type Caller struct {
	Person
	// Device is the id that the caller's token gives. It is also the player's id, unless the device
	// has been linked to another player.
	Device string
	// Host is set if the request has the host's token.
	Host bool
	// edition is the directory's count of changes, [Directory.Edition], when the caller was
	// identified.
	edition int64
}

// The errors that tell somebody that they were removed, erased, named by the host or signed out.
var (
	ErrRemoved     error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "removed", Message: "the host has removed you"}
	errErased      error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "erased", Message: "this player has been erased"}
	ErrNamedByHost error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "named_by_host", Message: "the host has chosen your name"}
	errSignedOut   error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "signed_out", Message: "another of your devices has signed this one out"}
)
