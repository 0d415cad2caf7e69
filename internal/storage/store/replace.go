package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tttd/internal/process/scratch"
)

// Replace makes a backup the database of a stopped server. The backup is moved, so it must be on
// the same disk. If there was a database, a copy is left in the new directory aside, and kept is
// true.
//
// Wherever Replace is cut short, a server starts on either the old database or the new database,
// and aside is either whole or absent. An old database that could not be opened before may still be
// refused.
func Replace(ctx context.Context, path, backup, aside string) (kept bool, err error) {
	for _, step := range replacementSteps(ctx, path, backup, aside) {
		if err = step(); err != nil {
			break
		}
	}
	_, notKept := os.Stat(aside)
	return notKept == nil, err
}

func replacementSteps(ctx context.Context, path, backup, aside string) []func() error {
	steps := []func() error{
		func() error { return checkpointIfSound(ctx, path) },
		func() error { return copyAside(filesOf(path), aside) },
		func() error { return removeIfThere(stampPath(path)) },
		// If the old write-ahead log outlives this step, checkLog refuses to open the backup beside
		// it, so the log is never applied to the backup.
		func() error { return renameDurably(backup, path) },
	}
	for _, companion := range filesOf(path)[1:] {
		steps = append(steps, func() error { return removeIfThere(companion) })
	}
	return steps
}

// filesOf returns the path of a SQLite database, and then the path of every file that SQLite or
// tttd may keep beside it.
func filesOf(path string) []string {
	return []string{path, path + "-wal", path + "-shm", path + "-journal", stampPath(path), damageMarkerPath(path)}
}

// checkpointIfSound moves a database's write-ahead log into its main file, so that one rename can
// replace the whole database. It leaves a missing or damaged database alone.
func checkpointIfSound(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err != nil || inspect(ctx, path) != nil {
		return nil //nolint:nilerr // A database that is missing or damaged is a reason to restore.
	}
	db, err := sql.Open("sqlite", fileURI(path, "rw")+waitWhenBusy)
	if err != nil {
		return err
	}
	return errors.Join(truncateLog(ctx, db), db.Close())
}

// copyAside copies each of the files that exists into the new directory aside. If no file exists,
// it makes no directory.
func copyAside(paths []string, aside string) error {
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist)
	})
	if len(paths) == 0 {
		return nil
	}
	work, err := scratch.New(filepath.Dir(aside))
	if err != nil {
		return err
	}
	defer work.Remove()
	partial := filepath.Join(work.Path, "aside")
	if err := os.Mkdir(partial, 0o700); err != nil {
		return err
	}
	for _, path := range paths {
		if err := copyFile(path, filepath.Join(partial, filepath.Base(path))); err != nil {
			return fmt.Errorf("cannot keep a copy of the old database, so nothing was restored: %w", err)
		}
	}
	syncDir(partial)
	return renameDurably(partial, aside)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Sync(), target.Close())
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
