package protocol

import (
	"crypto/rand"
	"crypto/sha256"
	"regexp"
	"strings"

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
	version := personVersion
	if strings.HasPrefix(token, madeUpPrefix) {
		version = madeUpVersion
	}
	return uuid.NewHash(sha256.New(), playerNamespace, []byte(token), version).String(), nil
}

// The version of a player's UUID says what kind of player it is. A built-in bot's is 5.
const madeUpVersion, standInVersion, personVersion = 3, 4, 8

const madeUpPrefix = "tttd.made-up-guest."

// MadeUpToken returns the token of a rehearsal's made-up guest, given a secret such as a
// [NewToken]. Such a guest plays like any other, but has no name of their own, no rating and no
// rivals, and their games are deleted with their tournament.
func MadeUpToken(secret string) string { return madeUpPrefix + secret }

// IsMadeUp reports whether a player id is that of a [MadeUpToken].
func IsMadeUp(id string) bool { return hasVersion(id, madeUpVersion) }

// IsStandIn reports whether a player id is a stand-in: the anonymous id that replaces an erased
// player's in records. A stand-in is a random (version 4) UUID, which no token and no bot has.
func IsStandIn(id string) bool { return hasVersion(id, standInVersion) }

func hasVersion(id string, version uuid.Version) bool {
	parsed, err := uuid.Parse(id)
	return err == nil && parsed.Version() == version
}
