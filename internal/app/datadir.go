package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"tttd/internal/process/scratch"
	"tttd/protocol"
)

// DefaultDataDir returns the place for tttd in the user's data directory.
func DefaultDataDir() (string, error) {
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

// A dataDir is locked for one server. The nil dataDir remembers nothing.
type dataDir struct {
	path string
	lock *flock.Flock
}

func openDataDir(path string) (*dataDir, error) {
	if path == "" {
		return nil, nil
	}
	d := &dataDir{path: path, lock: flock.New(filepath.Join(path, "lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))}
	locked := false
	err := os.MkdirAll(path, 0o700)
	if err == nil {
		locked, err = d.lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot write to %s; mend its permissions, or use another --data or --ephemeral: %w", path, err)
	case !locked:
		return nil, fmt.Errorf("another tttd is using %s; stop it, or give this one another --data", path)
	}
	scratch.RemoveAbandoned(path)
	return d, nil
}

// recall returns what was remembered under a name, or "".
func (d *dataDir) recall(name string) string {
	if d == nil {
		return ""
	}
	text, _ := os.ReadFile(filepath.Join(d.path, name))
	return strings.TrimSpace(string(text))
}

func (d *dataDir) remember(name, value string) error {
	if d == nil || d.recall(name) == value {
		return nil
	}
	return os.WriteFile(filepath.Join(d.path, name), []byte(value+"\n"), 0o600)
}

func (d *dataDir) close() error {
	if d == nil {
		return nil
	}
	return d.lock.Close()
}

const hostTokenName = "host-token"

func (a *App) findHostToken(ctx context.Context) (err error) {
	switch {
	case a.config.HostToken != "":
	case a.config.DatabaseURL != "":
		a.config.HostToken, err = a.store.SettingOr(ctx, hostTokenName, protocol.NewToken())
	default:
		a.config.HostToken = cmp.Or(a.data.recall(hostTokenName), protocol.NewToken())
		err = a.data.remember(hostTokenName, a.config.HostToken)
	}
	return err
}
