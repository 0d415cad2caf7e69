// Package store keeps rooms and games in SQL. A [Store] is a [room.Store].
package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"tttd/room"
)

// Config sets up a store. Every field is optional.
type Config struct {
	Logger *slog.Logger
	// OnBatch is told how long each batch of changes took to become durable.
	OnBatch func(size int, took time.Duration)
}

func (c Config) withDefaults() Config {
	c.Logger = cmp.Or(c.Logger, slog.Default())
	if c.OnBatch == nil {
		c.OnBatch = func(int, time.Duration) {}
	}
	return c
}

// A Store may be used from many goroutines at once.
type Store struct {
	db      *sql.DB // for reading
	backend backend
	// node names this process in rooms.owner.
	node string
	// inMemory is the SQL condition for a room whose owner is alive.
	inMemory string
	log      *slog.Logger
	failing  atomic.Bool
}

// A backend is the little that databases do differently.
type backend interface {
	// write runs statements, which are durable once it returns.
	write(ctx context.Context, statements writing) error
	// create and commit each change both tables at once. They report whether they changed anything.
	create(ctx context.Context, row roomRow) (bool, error)
	commit(ctx context.Context, row roomRow) (bool, error)
	close() error
}

// A writing runs statements under the context that it is given, and not its caller's.
type writing func(context.Context, querier) error

type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

var _ room.Store = (*Store)(nil)

// Close waits for pending writes.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close()) }

// probeBytes is more than a batch usually needs, so that a disk with a few free pages is not called healthy.
const probeBytes = 256 << 10

// Ready returns nil if the store can be written to.
func (s *Store) Ready(ctx context.Context) error {
	if !s.failing.Load() {
		return s.db.PingContext(ctx)
	}
	if err := s.SetSetting(ctx, "probe", strings.Repeat(".", probeBytes)); err != nil {
		return err
	}
	_, err := s.exec(ctx, `DELETE FROM settings WHERE name = 'probe'`)
	return err
}

// observe keeps track of whether writes work, and logs only when that changes.
// A statement that changed nothing has not touched the disk, so it proves nothing.
func (s *Store) observe(changed bool, err error) error {
	switch {
	case errors.Is(err, context.Canceled):
	case err != nil && !s.failing.Swap(true):
		s.log.Error("cannot store changes; moves are refused until this clears", "error", err)
	case err == nil && changed && s.failing.Load() && s.failing.Swap(false):
		s.log.Info("storing changes again")
	}
	return err
}

// exec runs one writing statement, and reports whether it changed a row.
func (s *Store) exec(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, query, args...))
		return err
	})
	return changed, s.observe(changed, err)
}

func changedRows(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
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

// first returns the zero value if there are no rows.
func first[T any](rows []T, err error) (row T, _ error) {
	if len(rows) > 0 {
		row = rows[0]
	}
	return row, err
}

func scanValue[T any](rows *sql.Rows, item *T) error { return rows.Scan(item) }

func scanJSON[T any](rows *sql.Rows, item *T) error { return rows.Scan(fromJSON{item}) }

// fromJSON scans a column of JSON text into a value. NULL leaves it as it is.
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

func toJSON(value any) (string, error) {
	data, err := json.Marshal(value)
	return string(data), err
}
