// Package store keeps all of the server's data in SQLite or PostgreSQL, under one schema.
//
// Each subject has a store of its own, such as [RoomStore] or [RatingStore], and a [Store] is all
// of them on one database. A package that needs storage declares an interface with only the
// methods that it calls. After a write, a store publishes an event that names what has changed.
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
)

// writeTimeout turns a database that hangs into one that has failed.
const writeTimeout = 4 * time.Second

// Config sets up a store. Every field is optional.
type Config struct {
	Logger *slog.Logger
	// Hub gets an event after each change.
	Hub *hub.Hub
	// OnBatch is told how long each batch of changes took to become durable.
	OnBatch func(size int, took time.Duration)
}

// A Store is an open database, with the store of each subject. It is safe for concurrent use.
// Its own methods concern the database as a whole: its health, expiry, copying and closing.
type Store struct {
	*database
	RoomStore
	GameStore
	PlayerStore
	RatingStore
	RivalStore
	QueueStore
	TournamentStore
	EveningStore
	SettingStore
	SubscriptionStore
	NodeStore
}

// A database is what the subjects' stores share: the connections, and whether writes succeed.
type database struct {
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

// newStore returns a store that has no connections yet.
func newStore(config Config) *Store {
	d := &database{log: cmp.Or(config.Logger, slog.Default()), onBatch: config.OnBatch, failedWrites: make(chan struct{}, 1)}
	d.hub = cmp.Or(config.Hub, hub.New(d.log))
	d.unreadable, _ = lru.New[string, struct{}](1000) // it fails only for a size below 1
	return &Store{
		d, RoomStore{d}, GameStore{d}, PlayerStore{d}, RatingStore{d}, RivalStore{d}, QueueStore{d},
		TournamentStore{d}, EveningStore{d}, SettingStore{d}, SubscriptionStore{d}, NodeStore{d},
	}
}

// A backend is the little that databases do differently.
type backend interface {
	// write runs statements, which are durable once it returns.
	write(ctx context.Context, statements writeFunc) error
	// create and commit each change both tables at once. They report whether they changed anything.
	create(ctx context.Context, row roomRow) (bool, error)
	commit(ctx context.Context, row roomRow) (bool, error)
	// saveTournament changes a head and its matches at once.
	saveTournament(ctx context.Context, row TournamentRow) (bool, error)
	close() error
}

// A writeFunc runs statements under the context that it is given, and not its caller's.
type writeFunc func(context.Context, querier) error

// Close waits for pending writes.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close(), s.file.close()) }

// exec runs one writing statement, and reports whether it changed a row.
func (s *database) exec(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, query, args...))
		return err
	})
	return changed && err == nil, s.observe(changed, err)
}

// execReturning runs a small writing statement, and reports whether it returned a row to scan into the targets.
func (s *database) execReturning(ctx context.Context, targets []any, query string, args ...any) (found bool, err error) {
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
