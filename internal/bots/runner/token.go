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

// UsualTokenFile is one for each server and name, so that two bots on a computer are two players.
func UsualTokenFile(server, name string) (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no place for the bot's token; use --token-file: %w", err)
	}
	key := sha256.Sum256([]byte(server + " " + name))
	return filepath.Join(dir, "tttd", "bots", fmt.Sprintf("%x.token", key[:8])), nil
}

// KeepToken returns the token in a file, and makes one if that is missing or empty.
func KeepToken(path string) (string, error) {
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

// TakeSeat marks a token as in use in a room or a tournament, until done is called. It is not free if another runner has.
func TakeSeat(tokenFile, code string) (done func(), free bool) {
	lock := flock.New(tokenFile + "." + typing.ParseCode(code) + ".lock")
	alone, err := lock.TryLock()
	if err == nil && !alone {
		return nil, false
	}
	// Where nothing can be written, nobody is kept out.
	return func() { _, _ = os.Remove(lock.Path()), lock.Close() }, true
}
