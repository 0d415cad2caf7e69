package migrations

import (
	"context"
	"database/sql"

	"github.com/pressly/goose/v3"
)

// schema7 is the SQL of migration 7. It renames two columns so that the queries of an older node
// fail, in case that node was paused or cut off during the upgrade.
const schema7 = `
ALTER TABLE nodes RENAME COLUMN lease_until_ms TO lease_end_ms;
ALTER TABLE tournaments RENAME COLUMN head_changed_in TO head_written_in;

ALTER TABLE players ADD COLUMN named_ms BIGINT NOT NULL DEFAULT 0;
`

// timeOfAName is migration 7, which adds the time at which each player's name last changed.
func timeOfAName(dialect goose.Dialect) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if dialect == goose.DialectPostgres {
			if err := refuseBesideLeases(ctx, tx, "lease_until_ms"); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, schema7)
		return err
	}
	return goose.NewGoMigration(7, &goose.GoFunc{RunTx: up}, nil)
}
