package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/process/scratch"
	"tttd/internal/storage/datadir"
	"tttd/internal/storage/store"
)

var decoders = store.Decoders{Tournament: tournament.CheckRow, Evening: evening.CheckRow}

// CheckFile verifies a SQLite database or a backup without changing it. Records that cannot be read
// are listed in the findings, and are not an error.
func CheckFile(ctx context.Context, path string) (store.Findings, error) {
	checker, err := store.CheckSQLite(ctx, path)
	if errors.Is(err, store.ErrOlderFormat) {
		return checkMigratedCopy(ctx, path)
	}
	if err != nil {
		return store.Findings{}, err
	}
	return checker.Records(ctx, decoders)
}

// checkMigratedCopy checks a database of an older format, by migrating a temporary copy of it.
func checkMigratedCopy(ctx context.Context, path string) (store.Findings, error) {
	work, err := scratch.New(os.TempDir())
	if err != nil {
		return store.Findings{}, fmt.Errorf("it has an older format, so a copy must be checked; set TMPDIR to a place for that: %w", err)
	}
	defer work.Remove()
	migrated, err := datadir.OpenCopy(ctx, path, work.Path)
	if err == nil {
		err = migrated.Close()
	}
	if err != nil {
		return store.Findings{}, err
	}
	return CheckFile(ctx, datadir.DatabasePath(work.Path))
}

// CheckCluster verifies the records in a cluster's PostgreSQL. It fails with [store.ErrOlderFormat]
// until this version of the server has run on that database.
func CheckCluster(ctx context.Context, databaseURL string) (store.Findings, error) {
	checker, err := store.CheckPostgres(ctx, databaseURL)
	if errors.Is(err, store.ErrOlderFormat) {
		return store.Findings{}, fmt.Errorf("%w; check it once this version of the server has run on it", err)
	}
	if err != nil {
		return store.Findings{}, err
	}
	return checker.Records(ctx, decoders)
}
