package datadir

import (
	"context"
	"fmt"
	"os"

	"tttd/internal/process/scratch"
	"tttd/internal/storage/store"
)

// Copy copies a stopped server's data into an empty PostgreSQL database, and returns the number of
// rows copied to each table.
func Copy(ctx context.Context, dir, databaseURL string) (map[string]int, error) {
	if _, err := os.Stat(DatabasePath(dir)); err != nil {
		return nil, fmt.Errorf("there is nothing to copy; check --data: %w", err)
	}
	lock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	work, err := scratch.New(os.TempDir())
	if err != nil {
		return nil, err
	}
	defer work.Remove()
	source, err := OpenCopy(ctx, DatabasePath(dir), work.Path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	target, err := store.OpenPostgres(ctx, databaseURL, store.Config{})
	if err != nil {
		return nil, err
	}
	defer target.Close()

	counts, err := source.CopyTo(ctx, target)
	if token := ReadValue(dir, HostTokenFile); err == nil && token != "" {
		err = target.SetSetting(ctx, store.HostTokenSetting, token)
	}
	return counts, err
}

// OpenCopy copies the SQLite database at path into dir, and opens the copy. Opening migrates a
// database, and the original must stay usable by the older tttd that wrote it.
func OpenCopy(ctx context.Context, path, dir string) (*store.Store, error) {
	if err := store.Backup(ctx, path, DatabasePath(dir)); err != nil {
		return nil, err
	}
	return store.OpenSQLite(ctx, DatabasePath(dir), store.Config{})
}
