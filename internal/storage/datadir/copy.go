package datadir

import (
	"context"
	"fmt"
	"os"

	"tttd/internal/process/scratch"
	"tttd/internal/storage/store"
)

// Copy moves a stopped server's data into an empty cluster, and returns each table's count of rows.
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
	if token := Recall(dir, HostTokenFile); err == nil && token != "" {
		err = target.SetSetting(ctx, store.HostTokenSetting, token)
	}
	return counts, err
}

// OpenCopy opens a copy in a scratch directory, as opening migrates a database and its owner may want to go back.
func OpenCopy(ctx context.Context, path, dir string) (*store.Store, error) {
	if err := store.Backup(ctx, path, DatabasePath(dir)); err != nil {
		return nil, err
	}
	return store.OpenSQLite(ctx, DatabasePath(dir), store.Config{})
}
