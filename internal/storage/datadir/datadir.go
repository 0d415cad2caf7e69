// Package datadir looks after a single server's data directory: its lock, its small files, and its
// backups.
package datadir

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"tttd/internal/process/scratch"
)

// Default returns tttd's data directory when no flag names one: a folder in the place where the
// operating system keeps the user's application data.
func Default() (string, error) {
	base, err := os.UserConfigDir() // on macOS and Windows, programs keep their data there too
	if runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		base, err = os.UserHomeDir()
		if err == nil {
			base = filepath.Join(base, ".local", "share")
		}
		base = cmp.Or(os.Getenv("XDG_DATA_HOME"), base)
	}
	if base == "" {
		return "", fmt.Errorf("cannot find your data directory; use --data DIR or --ephemeral: %w", err)
	}
	return filepath.Join(base, "tttd"), nil
}

// DatabasePath returns the SQLite file in a data directory.
func DatabasePath(dir string) string { return filepath.Join(dir, "tttd.db") }

// HostTokenFile names the file that keeps the host's token, which the server generates at its first
// start.
const HostTokenFile = "host-token"

// ErrInUse says that another process holds a data directory's [Lock].
var ErrInUse = errors.New("another tttd is using")

// Lock creates the data directory if need be, and keeps other servers out of it until the lock is
// closed. It fails at once with [ErrInUse] if another process holds the lock.
func Lock(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, "lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	locked := false
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot write to %s; mend its permissions, or use another --data or --ephemeral: %w", dir, err)
	case !locked:
		return nil, fmt.Errorf("%w %s; stop it, or give this one another --data", ErrInUse, dir)
	}
	scratch.RemoveAbandoned(dir)
	return lock, nil
}

// ReadValue returns the value that [WriteValue] has kept in a file. It returns "" if there is none,
// or if dir is "".
func ReadValue(dir, file string) string {
	if dir == "" {
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(dir, file))
	return strings.TrimSpace(string(text))
}

// WriteValue keeps a line of text in a file that only the directory's owner can read. It does
// nothing if dir is "".
func WriteValue(dir, file, value string) error {
	if dir == "" || ReadValue(dir, file) == value {
		return nil
	}
	return os.WriteFile(filepath.Join(dir, file), []byte(value+"\n"), 0o600)
}
