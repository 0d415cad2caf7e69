package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tttd/internal/process/scratch"
	"tttd/internal/storage/store/migrations"
)

// BackupName returns a name for the file of a backup that is made at a time.
func BackupName(at time.Time) string { return at.Format("tttd-2006-01-02-150405.db") }

// Backup writes a consistent snapshot of the SQLite database at path, which may be in use, to a new
// file. It fails if target exists.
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
	work, err := scratch.New(filepath.Dir(target))
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w", target, err)
	}
	defer work.Remove()
	partial, err := os.OpenFile(filepath.Join(work.Path, "partial.db"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write beside %s: %w", target, err)
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, fileURI(partial.Name(), "rw"))
	err = errors.Join(err, partial.Sync(), partial.Close())
	if err != nil {
		return fmt.Errorf("copy %s: %w", path, explainDamage(err))
	}
	return renameDurably(partial.Name(), target)
}

// renameDurably is a rename that outlasts a power cut.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	syncDir(filepath.Dir(to))
	return nil
}

// syncDir flushes a directory's entries to disk. It ignores failure, as Windows and some network
// disks cannot sync a directory.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// OlderFormat returns the format of a SQLite file if opening the file would migrate it. It returns
// 0 for a file that is current, missing or unreadable.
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
