// Package store keeps everything in SQL, and publishes an event after each change. It decides nothing.
// A [Store] is a [room.Store].
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5"

	"tttd/internal/storage/hub"
	"tttd/room"
)

// writeWithin turns a database that hangs into one that has failed.
const writeWithin = 4 * time.Second

// Config sets up a store. Every field is optional.
type Config struct {
	Logger *slog.Logger
	// Hub gets an event after each change.
	Hub *hub.Hub
	// OnBatch is told how long each batch of changes took to become durable.
	OnBatch func(size int, took time.Duration)
}

// A Store may be used from many goroutines at once.
type Store struct {
	// db is for reading, mostly through reader.
	db      *sql.DB
	reader  querier
	backend backend
	// node names this process in rooms.owner.
	node string
	// inMemory is the SQL condition for a room whose owner is alive.
	inMemory string
	// postgres is nil on SQLite.
	postgres *pgx.ConnConfig
	// file is nil unless the database is one.
	file *fileWatch

	hub          *hub.Hub
	log          *slog.Logger
	onBatch      func(size int, took time.Duration)
	failing      atomic.Bool
	failedWrites chan struct{}
	unreadable   *lru.Cache[string, struct{}]
}

// newStore returns a store that is yet to be given its database.
func newStore(config Config) *Store {
	s := &Store{log: cmp.Or(config.Logger, slog.Default()), onBatch: config.OnBatch, failedWrites: make(chan struct{}, 1)}
	s.hub = cmp.Or(config.Hub, hub.New(s.log))
	s.unreadable, _ = lru.New[string, struct{}](1000) // it fails only for a size below 1
	return s
}

// A backend is the little that databases do differently.
type backend interface {
	// write runs statements, which are durable once it returns.
	write(ctx context.Context, statements writing) error
	// create and commit each change both tables at once. They report whether they changed anything.
	create(ctx context.Context, row roomRow) (bool, error)
	commit(ctx context.Context, row roomRow) (bool, error)
	// saveTournament changes a head and its matches at once.
	saveTournament(ctx context.Context, row TournamentRow) (bool, error)
	close() error
}

// A writing runs statements under the context that it is given, and not its caller's.
type writing func(context.Context, querier) error

var _ room.Store = (*Store)(nil)

// Close waits for pending writes.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close(), s.file.close()) }

// exec runs one writing statement, and reports whether it changed a row.
func (s *Store) exec(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, query, args...))
		return err
	})
	return changed && err == nil, s.observe(changed, err)
}

// execReturning runs a small writing statement, and reports whether it returned a row to scan into the targets.
func (s *Store) execReturning(ctx context.Context, targets []any, query string, args ...any) (found bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) error {
		err := q.QueryRowContext(ctx, query, args...).Scan(targets...)
		found = err == nil
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	// It is too small a write to show that a full disk has recovered.
	return found && err == nil, s.observe(false, err)
}
