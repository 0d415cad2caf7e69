package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// dataTables lists the tables to copy, each after the tables that its foreign keys refer to.
var dataTables = []string{
	"rooms", "games", "rating_history", "ratings", "players", "devices", "codes",
	"tournaments", "matches", "entries", "evenings", "match_queue", "last_matches", "rivals", "subscriptions", "settings",
	"seasons", "attendances", "season_totals", "picks", "claims", "achievements", "puzzle_days",
}

// CopyTo copies all data into an empty store on PostgreSQL, in one transaction, and returns the
// number of rows copied to each table.
func (s *Store) CopyTo(ctx context.Context, target *Store) (map[string]int, error) {
	conn, err := pgx.ConnectConfig(ctx, target.postgres)
	if err != nil {
		return nil, err
	}
	defer conn.Close(ctx)
	counts := map[string]int{}
	return counts, pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		// A cluster that has been started but not used already has secrets in its settings. The
		// source's settings replace those of the same name, and the rest are kept.
		names, err := read(ctx, s.database, scanValue[string], `SELECT name FROM settings`)
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `LOCK TABLE `+strings.Join(dataTables, ", ")); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM settings WHERE name = ANY ($1)`, names); err != nil {
			return err
		}
		for _, table := range dataTables {
			if found, _ := tx.Exec(ctx, `SELECT FROM `+table+` LIMIT 1`); found.RowsAffected() > 0 && table != "settings" {
				return errors.New("the cluster already has data, and nothing was copied; use an empty database")
			}
			if counts[table], err = s.copyTable(ctx, tx, table); err != nil {
				return fmt.Errorf("copy %s, so nothing was copied: %w", table, err)
			}
		}
		return nil
	})
}

func (s *Store) copyTable(ctx context.Context, tx pgx.Tx, table string) (int, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	names, _ := rows.Columns() // these fail only once the rows are closed
	columns, _ := rows.ColumnTypes()
	copied, err := tx.CopyFrom(ctx, pgx.Identifier{table}, names, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return scanPortably(rows, columns)
	}))
	return int(copied), err
}

// scanPortably scans a SQLite row into values that PostgreSQL accepts, by turning 0 and 1 back into
// booleans.
func scanPortably(rows *sql.Rows, columns []*sql.ColumnType) ([]any, error) {
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	err := rows.Scan(targets...)
	for i, column := range columns {
		if n, isNumber := values[i].(int64); isNumber && column.DatabaseTypeName() == "BOOLEAN" {
			values[i] = n != 0
		}
	}
	return values, err
}
