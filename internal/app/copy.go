package app

import (
	"context"
	"fmt"
	"os"

	"tttd/internal/store"
)

// Copy moves a stopped server's data into an empty cluster, and returns each table's count of rows.
func Copy(ctx context.Context, dir, databaseURL string) (map[string]int, error) {
	if _, err := os.Stat(DatabasePath(dir)); err != nil {
		return nil, fmt.Errorf("there is nothing to copy; check --data: %w", err)
	}
	data, err := openDataDir(dir)
	if err != nil {
		return nil, err
	}
	defer data.close()
	// Opening a database migrates it, and the directory must stay as it is, in case its owner goes back.
	scratch, err := os.MkdirTemp("", "tttd-copy-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if err := store.Backup(ctx, DatabasePath(dir), DatabasePath(scratch)); err != nil {
		return nil, err
	}
	source, err := store.OpenSQLite(ctx, DatabasePath(scratch), store.Config{})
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
	if token := data.recall(hostTokenName); err == nil && token != "" {
		err = target.SetSetting(ctx, hostTokenName, token)
	}
	return counts, err
}
