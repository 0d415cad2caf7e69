package runner

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"tttd/protocol"
	"tttd/protocol/typing"
)

// DefaultTokenFile returns the default path of a bot's token, in the user's configuration
// directory. Each server and name has a file of its own, so that two bots on one computer are two
// players.
func DefaultTokenFile(server, name string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no place for the bot's token; use --token-file: %w", err)
	}
	key := sha256.Sum256([]byte(server + " " + name))
	return filepath.Join(dir, "tttd", "bots", fmt.Sprintf("%x.token", key[:8])), nil
}

// LoadOrCreateToken returns the token in the file at path. If the file is missing or empty, it
// makes a new token and saves it there. It fails if the file holds an invalid token.
func LoadOrCreateToken(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(text)); token != "" {
		if _, err := protocol.PlayerID(token); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		return token, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	token := protocol.NewToken()
	return token, os.WriteFile(path, []byte(token+"\n"), 0o600)
}

// LockToken uses a lock file to mark a token as in use in the room or tournament with the given
// code, until done is called. If another runner holds that lock, free is false.
func LockToken(tokenFile, code string) (done func(), free bool) {
	lock := flock.New(tokenFile + "." + typing.ParseCode(code) + ".lock")
	alone, err := lock.TryLock()
	if err == nil && !alone {
		return nil, false
	}
	// If the lock file cannot be made, the runner goes on without a lock.
	return func() { _, _ = os.Remove(lock.Path()), lock.Close() }, true
}
