package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// A querier runs SQL. A [sql.DB], a [sql.Conn] and [statements] are all queriers.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// changedRows takes the results of ExecContext, and reports whether any row was changed.
func changedRows(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// read runs a query on the store's reading connections, and scans each row. If the error shows that
// the SQLite file is damaged, the store stops taking writes.
func read[T any](ctx context.Context, s *database, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	found, err := collect(ctx, s.reader, scan, query, args...)
	return found, s.noteDamage(err)
}

// collect runs a query and scans each of its rows.
func collect[T any](ctx context.Context, q querier, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	found := []T{}
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		found = append(found, item)
	}
	return found, rows.Err()
}

// first returns the first row of a query's results, or the zero value if there are no rows.
func first[T any](rows []T, err error) (row T, _ error) {
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

func scanValue[T any](rows *sql.Rows, item *T) error { return rows.Scan(item) }

// fromJSON scans a column of JSON text into a value. A NULL column leaves the value unchanged.
type fromJSON struct{ value any }

func (j fromJSON) Scan(column any) error {
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), j.value)
	}
	return fmt.Errorf("a record cannot be a %T", column)
}

// placeholders returns n numbered parameters, such as "$2, $3, $4".
func placeholders(first, n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(list, ", ")
}

func arguments(keys []string) []any {
	args := make([]any, len(keys))
	for i, key := range keys {
		args[i] = key
	}
	return args
}
