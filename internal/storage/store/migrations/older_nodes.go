package migrations

import (
	"context"
	"database/sql"
)

// refuseBesideLeases fails with an [OlderNodesError] while any node has a live lease. leaseColumn
// is the name of the lease's column before the calling migration, as each migration that locks
// older nodes out renames that column.
func refuseBesideLeases(ctx context.Context, tx *sql.Tx, leaseColumn string) error {
	// The lock keeps a node from taking a lease between this check and the renaming.
	if _, err := tx.ExecContext(ctx, `LOCK TABLE nodes`); err != nil {
		return err
	}
	var addresses sql.NullString
	err := tx.QueryRowContext(ctx, `SELECT string_agg(address, ', ' ORDER BY address) FROM nodes
		WHERE `+leaseColumn+` > extract(epoch FROM now()) * 1000`).Scan(&addresses)
	if err == nil && addresses.Valid {
		return &OlderNodesError{addresses.String}
	}
	return err
}
