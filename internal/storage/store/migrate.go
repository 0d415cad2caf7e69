package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"

	"tttd/internal/storage/store/migrations"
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
	_, err = formatOf(ctx, db)
	return err
}

// formatOf returns a database's format, which is the number of its last migration. It fails with
// errNewerFormat for a format that this version of tttd does not know.
func formatOf(ctx context.Context, db *sql.DB) (format int64, err error) {
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+versionTable).Scan(&format)
	if err == nil && format > migrations.Format {
		err = fmt.Errorf("it has format %d, not %d: %w", format, migrations.Format, errNewerFormat)
	}
	return format, err
}

// dropFreePagesOfOlderFormat vacuums a SQLite file whose format is too old to have blanked deleted
// rows, as its free pages may still hold deleted names.
func dropFreePagesOfOlderFormat(ctx context.Context, db *sql.DB) error {
	if format, err := formatOf(ctx, db); err != nil || format >= migrations.FirstToBlank {
		return nil //nolint:nilerr // A new file has no format, and migrating reports any other fault.
	}
	_, err := db.ExecContext(ctx, `VACUUM`)
	return err
}
