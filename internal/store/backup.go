package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies one moment of a SQLite database, which may be in use, to a new file.
func Backup(ctx context.Context, path, target string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is nothing to back up; check --data: %w", err)
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists; choose another name", target)
	}
	db, err := openReadOnly(path)
	if err != nil {
		return err
	}
	defer db.Close()

	// The target gets its name only once it is whole and on disk.
	partial, err := os.CreateTemp(filepath.Dir(target), ".tttd-backup-*")
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w", target, err)
	}
	defer os.Remove(partial.Name())
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, fileURI(partial.Name(), "rw"))
	err = errors.Join(err, partial.Sync(), partial.Close())
	if err != nil {
		return fmt.Errorf("copy %s: %w", path, explainDamage(err))
	}
	return os.Rename(partial.Name(), target)
}
