package player

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tttd/protocol"
	"tttd/protocol/typing"
)

const (
	// These are the lengths of the codes, in characters. A link code has 36 bits, which the limit
	// on wrong codes protects for its short life. A recovery code has 90 bits.
	linkLength, recoveryLength = 8, 20
	linkLifetime               = 10 * time.Minute
)

// ErrWrongCode says that a link code or a recovery code is wrong, used or expired.
var ErrWrongCode = protocol.Errorf(protocol.CodeNotFound, "that code is wrong, has been used or has expired")

func hashOf(code string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(code))) }

// inGroups puts a hyphen between groups of four characters, so that a code is easier to read out.
func inGroups(code string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(code), 4)), []byte("-")))
}

// NewLinkCode returns a code with which one more device can become this player, by [People.Adopt].
// The code works once, and for a short time.
func (people *People) NewLinkCode(ctx context.Context, id string) (string, error) {
	code := typing.NewCode(linkLength)
	return inGroups(code), people.Store.AddLinkCode(ctx, id, hashOf(code), time.Now().Add(linkLifetime))
}

// NewRecoveryCode returns a code with which any number of devices can become this player, by
// [People.Adopt]. The code works until the player's next recovery code is made.
func (people *People) NewRecoveryCode(ctx context.Context, id string) (string, error) {
	code := typing.NewCode(recoveryLength)
	return inGroups(code), people.Store.SetRecoveryCode(ctx, id, hashOf(code))
}

// Adopt links the caller's device to the player whom a link code or a recovery code is for, and
// returns that player. The device's earlier games stay with its earlier player, whose tournaments
// move over if no other device is left. Adopt fails with [ErrWrongCode] or [ErrRemoved].
func (people *People) Adopt(ctx context.Context, caller Caller, typed string) (Person, error) {
	id, err := people.redeem(ctx, typed)
	if err != nil {
		return Person{}, err
	}
	return people.linkDevice(ctx, caller.Device, caller.ID, id)
}

// linkDevice moves a device from one player to another, and returns that other player.
func (people *People) linkDevice(ctx context.Context, device, from, to string) (Person, error) {
	row, err := people.Store.Player(ctx, to)
	who := people.personOf(row)
	switch {
	case err != nil:
		return Person{}, err
	case who.Removed:
		return Person{}, ErrRemoved
	case to == from:
		return who, nil
	}
	if err := people.Store.MoveDevice(ctx, device, from, to); err != nil {
		return Person{}, err
	}
	// The device has been linked, so this succeeds even if the rest fails.
	ctx = context.WithoutCancel(ctx)
	left, err := people.Store.CountDevices(ctx, from)
	if err == nil && left == 0 {
		err = errors.Join(people.Store.TransferProgress(ctx, from, to), people.Store.TransferPicks(ctx, from, to), people.Tournaments.TransferTo(ctx, from, who))
	}
	if err != nil {
		people.Logger.Warn("a linked device's tournaments may have stayed behind; the host can still run them", "error", err)
	}
	return who, nil
}

// redeem returns the player whom a code is for, and uses up a link code. It also takes a whole
// link, with the code after its "#".
func (people *People) redeem(ctx context.Context, typed string) (id string, err error) {
	if _, inLink, isLink := strings.Cut(typed, "#"); isLink {
		typed = inLink
	}
	switch code := typing.ParseCode(typed); len(code) {
	case linkLength:
		id, err = people.Store.TakeLinkCode(ctx, hashOf(code), time.Now())
	case recoveryLength:
		id, err = people.Store.RecoveryCodeOwner(ctx, hashOf(code))
	}
	if err == nil && id == "" {
		return "", ErrWrongCode
	}
	return id, err
}

// SignOutOthers signs out all of a player's devices but the caller's. It cancels the player's codes
// too, as whoever had another device could have made a code.
func (people *People) SignOutOthers(ctx context.Context, caller Caller) error {
	return people.Store.SignOutOthers(ctx, caller.ID, caller.Device)
}
