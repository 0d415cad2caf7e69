// Package store keeps rooms and games in SQL. A [Store] is a [room.Store].
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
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

var _ room.Store = (*Store)(nil)

// Close waits for pending writes.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close()) }

// exec runs one writing statement, and reports whether it changed a row.
func (s *Store) exec(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, query, args...))
		return err
	})
	return changed, s.observe(changed, err)
}
