package protocol

import (
	"crypto/rand"
	"crypto/sha256"
	"regexp"

	"github.com/google/uuid"
)

var (
	tokenPattern = regexp.MustCompile(`^[A-Za-z0-9._~-]{22,128}$`)
	// playerNamespace is hashed with a token to give the player's id. Changing it would take every
	// stored seat and rating from its owner.
	playerNamespace = uuid.MustParse("7d0c9a52-3b1e-4f6a-9c47-5e2f8b1d6a03")
)

// NewToken returns a new token: the random secret that identifies a player and owns their seats.
func NewToken() string { return rand.Text() }

// PlayerID returns the public id of a token's owner, from which the token
// cannot be recovered. It fails with bad_token.
func PlayerID(token string) (string, error) {
	if !tokenPattern.MatchString(token) {
		return "", Errorf(CodeBadToken, "a token has 22 to 128 letters, digits or any of - _ . ~")
	}
	return uuid.NewHash(sha256.New(), playerNamespace, []byte(token), 8).String(), nil
}

// IsStandIn reports whether a player id is a stand-in: the anonymous id that replaces an erased
// player's in records. A stand-in is a random (version 4) UUID, which no token and no bot has.
func IsStandIn(id string) bool {
	const randomVersion = 4
	parsed, err := uuid.Parse(id)
	return err == nil && parsed.Version() == randomVersion
}
