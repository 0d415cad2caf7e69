package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"tttd/internal/store"
	"tttd/internal/tournament"
)

// Findings count the records of a database, and name those that cannot be read.
type Findings struct {
	Rooms, Games, Tournaments int
	Unreadable                []error
}

// CheckFile verifies a SQLite database or a backup, and leaves it as it is.
func CheckFile(ctx context.Context, path string) (Findings, error) {
	checker, err := store.CheckSQLite(ctx, path)
	if errors.Is(err, store.ErrOlderFormat) {
		return checkMigratedCopy(ctx, path)
	}
	if err != nil {
		return Findings{}, err
	}
	return checkRecords(ctx, checker)
}

func checkMigratedCopy(ctx context.Context, path string) (Findings, error) {
	scratch, err := os.MkdirTemp("", "tttd-check-")
	if err != nil {
		return Findings{}, fmt.Errorf("it has an older format, so a copy must be checked; set TMPDIR to a place for that: %w", err)
	}
	defer os.RemoveAll(scratch)
	migrated, err := openCopy(ctx, path, scratch)
	if err != nil {
		return Findings{}, err
	}
	if err := migrated.Close(); err != nil {
		return Findings{}, err
	}
	return CheckFile(ctx, DatabasePath(scratch))
}

// CheckCluster verifies the records in PostgreSQL.
func CheckCluster(ctx context.Context, databaseURL string) (Findings, error) {
	checker, err := store.CheckPostgres(ctx, databaseURL)
	if errors.Is(err, store.ErrOlderFormat) {
		return Findings{}, fmt.Errorf("%w; check it once this version of the server has run on it", err)
	}
	if err != nil {
		return Findings{}, err
	}
	return checkRecords(ctx, checker)
}

func checkRecords(ctx context.Context, checker *store.Checker) (Findings, error) {
	defer checker.Close()
	var found Findings
	tally := func(what string, count *int) store.Verdict {
		return func(key string, err error) {
			*count++
			if err != nil {
				found.Unreadable = append(found.Unreadable, fmt.Errorf("%s %q: %w", what, key, err))
			}
		}
	}
	err := errors.Join(
		checker.Rooms(ctx, tally("room", &found.Rooms)),
		checker.Games(ctx, tally("game", &found.Games)),
		checker.Tournaments(ctx, tournament.CheckRow, tally("tournament", &found.Tournaments)),
	)
	return found, err
}
