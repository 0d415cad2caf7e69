package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tttd/internal/store/migrations"
)

// Backup copies one moment of a SQLite database, which may be in use, to a new file.
func Backup(ctx context.Context, path, target string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is nothing to back up; check --data: %w", err)
	}
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists; choose another name", target)
	}
	if err := checkLog(path); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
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

// FilesOf returns the path of a SQLite database, and then those of all that may lie beside it.
func FilesOf(path string) []string {
	return []string{path, path + "-wal", path + "-shm", path + "-journal", stampNote(path), damageMark(path)}
}

// OlderFormat returns the format of a file that opening would migrate, and otherwise 0.
func OlderFormat(ctx context.Context, path string) int64 {
	if inspect(ctx, path) != nil {
		return 0 // opening it says why
	}
	db, err := openReadOnly(path)
	if err != nil {
		return 0
	}
	defer db.Close()
	if format, err := formatOf(ctx, db); err == nil && format < migrations.Format {
		return format
	}
	return 0
}
