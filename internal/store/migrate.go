package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"

	"tttd/internal/store/migrations"
)

const versionTable = "tttd_migrations"

var errNewerFormat = errors.New("it was written by a newer tttd; upgrade tttd, or restore a backup from this version")

func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, options ...goose.ProviderOption) error {
	options = append(options, goose.WithTableName(versionTable), goose.WithGoMigrations(migrations.InGo(dialect)...))
	provider, err := goose.NewProvider(dialect, db, migrations.InSQL, options...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	if advice, ok := errors.AsType[*migrations.OlderNodesError](err); ok {
		return advice
	}
	if err != nil {
		return fmt.Errorf("migrate: %w", err)
	}
	return checkVersion(ctx, db)
}

func checkVersion(ctx context.Context, db *sql.DB) error {
	var version int64
	if err := db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+versionTable).Scan(&version); err != nil {
		return err
	}
	if version > migrations.Format {
		return fmt.Errorf("it has format %d, not %d: %w", version, migrations.Format, errNewerFormat)
	}
	return nil
}
