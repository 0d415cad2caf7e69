package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
)

// dataTables are in an order that their foreign keys allow.
var dataTables = []string{
	"rooms", "games", "rating_history", "ratings", "players", "devices", "codes",
	"tournaments", "matches", "entries", "match_queue", "last_matches", "settings",
}

const rowsPerInsert = 500

// CopyTo copies everything into an empty store on PostgreSQL, in one transaction, and returns each table's count of rows.
func (s *Store) CopyTo(ctx context.Context, target *Store) (map[string]int, error) {
	tx, err := target.db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback() //nolint:errcheck // It fails after a commit.
	if _, err := tx.ExecContext(ctx, `LOCK TABLE `+strings.Join(dataTables, ", ")); err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, table := range dataTables {
		// A cluster that has only been started has its secrets in settings, and keeps those that the source lacks.
		occupied, err := first(collect(ctx, tx, scanValue[bool], `SELECT TRUE FROM `+table+` LIMIT 1`))
		if occupied && table != "settings" {
			return nil, errors.New("the cluster already has data, and nothing was copied; use an empty database")
		}
		if err == nil {
			counts[table], err = s.copyTable(ctx, tx, table)
		}
		if err != nil {
			return nil, fmt.Errorf("copy %s, so nothing was copied: %w", table, err)
		}
	}
	return counts, tx.Commit()
}

func (s *Store) copyTable(ctx context.Context, tx *sql.Tx, table string) (copied int, err error) {
	rows, err := s.db.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name()
	}
	ending := ""
	if table == "settings" {
		ending = replaceSetting
	}

	for more := true; more; {
		var tuples []string
		var args []any
		for len(tuples) < rowsPerInsert {
			more = rows.Next()
			if !more {
				break
			}
			values, err := scanPortably(rows, columns)
			if err != nil {
				return 0, err
			}
			tuples, args = append(tuples, "("+placeholders(len(args)+1, len(values))+")"), append(args, values...)
		}
		copied += len(tuples)
		if len(tuples) > 0 {
			query := `INSERT INTO ` + table + ` (` + strings.Join(names, ", ") + `) VALUES ` + strings.Join(tuples, ", ") + ending
			if _, err := tx.ExecContext(ctx, query, args...); err != nil {
				return 0, err
			}
		}
	}
	return copied, rows.Err()
}

// scanPortably turns SQLite's 0 and 1 back into booleans.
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
