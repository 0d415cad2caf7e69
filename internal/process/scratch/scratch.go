// Package scratch makes temporary directories that do not pile up when the program is killed. That
// matters because they hold copies of the database, with everybody's names.
package scratch

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const prefix, lockName = ".tttd-backup-", "lock"

// A Dir is a temporary directory. It holds a file lock until [Dir.Remove], which tells other
// processes that it is in use.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a temporary directory inside parent. It first calls [RemoveAbandoned] there.
func New(parent string) (*Dir, error) {
	RemoveAbandoned(parent)
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	d := &Dir{Path: path, lock: flock.New(filepath.Join(path, lockName))}
	if err := d.lock.Lock(); err != nil {
		d.Remove()
		return nil, err
	}
	return d, nil
}

// Remove deletes the directory. If that fails, the next [New] in the same parent tries again.
func (d *Dir) Remove() {
	_ = d.lock.Close()
	_ = os.RemoveAll(d.Path)
}

// RemoveAbandoned deletes the temporary directories in parent that no process has locked. It passes
// over any that it cannot delete.
func RemoveAbandoned(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if path := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), prefix) && !isInUse(path) {
			_ = os.RemoveAll(path)
		}
	}
}

func isInUse(path string) bool {
	lock := flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	gotIt, err := lock.TryLock()
	return err == nil && !gotIt
}
