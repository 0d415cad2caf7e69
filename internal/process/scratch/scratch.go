// Package scratch has temporary directories that do not pile up when their programs are killed.
// They hold copies of the database, with everybody's names.
package scratch

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const prefix, lockName = ".tttd-backup-", "lock"

// A Dir is locked for as long as its program uses it.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes an empty directory inside another, having first removed those that killed programs have left there.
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

// Remove deletes the directory. If that fails, the next [New] beside it tries again.
func (d *Dir) Remove() {
	_ = d.lock.Close()
	_ = os.RemoveAll(d.Path)
}

// RemoveAbandoned deletes the temporary directories in parent that no program has locked, as far as it may.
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
