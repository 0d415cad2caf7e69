package host

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"tttd/protocol"
)

// A sign-in code stands for the host's token in the address with which the program starts a
// browser. Any user of a machine can read a command line, so the token itself must not be in one.

const signInCodeLifetime = 5 * time.Minute

// codeOwner takes the place of a player's id in the table of link codes, where sign-in codes are
// kept too.
const codeOwner = "host"

var errWrongSignInCode = protocol.Errorf(protocol.CodeNotFound, "that code is wrong, has been used or has expired")

// hashOf differs from the hash of a player's code, so that neither kind of code can pass for the
// other.
func hashOf(code string) string { return fmt.Sprintf("%s %x", codeOwner, sha256.Sum256([]byte(code))) }

// NewSignInCode returns a code that [Host.SignIn] takes once, within five minutes.
func (h *Host) NewSignInCode(ctx context.Context) (string, error) {
	code := protocol.NewToken()
	return code, h.Store.AddLinkCode(ctx, codeOwner, hashOf(code), time.Now().Add(signInCodeLifetime))
}

// SignIn uses up a sign-in code, and returns the host's token. It fails with not_found.
func (h *Host) SignIn(ctx context.Context, code string) (token string, err error) {
	owner, err := h.Store.TakeLinkCode(ctx, hashOf(code), time.Now())
	if err != nil {
		return "", err
	}
	if owner != codeOwner {
		return "", errWrongSignInCode
	}
	return h.Token, nil
}
