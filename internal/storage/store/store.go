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

// writeTimeout is how long a write may hang before the database counts as failed.
const writeTimeout = 4 * time.Second

// Config sets up a store. Every field is optional.
type Config struct {
	Logger *slog.Logger
	// Hub gets an event after each change.
	Hub *hub.Hub
	// OnBatch is told how long each batch of changes took to become durable.
	OnBatch func(size int, took time.Duration)
}

// A Store is an open database. It embeds one store for each kind of data, such as rooms or players,
// and is safe for concurrent use. Its own methods concern the database as a whole: its health,
// expiry, copying and closing.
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
	SeasonStore
	PickStore
	ProgressStore
	SettingStore
	SubscriptionStore
	NodeStore
}

// A database is what [RoomStore], [PlayerStore] and the other parts of a [Store] share: the
// connections, and whether writes succeed.
type database struct {
	// db is for reading, mostly through reader.
	db      *sql.DB
	reader  querier
	backend backend
	// node is this process's id, which the column rooms.owner has for the rooms that it runs.
	node string
	// inMemory is the SQL condition for a room that a live server has in memory.
	inMemory string
	// postgres has the connection settings. It is nil on SQLite.
	postgres *pgx.ConnConfig
	// file watches the SQLite file. It is nil on PostgreSQL and for a database in memory.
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
		TournamentStore{d}, EveningStore{d}, SeasonStore{d}, PickStore{d}, ProgressStore{d},
		SettingStore{d}, SubscriptionStore{d}, NodeStore{d},
	}
}

// A backend has the writes that SQLite and PostgreSQL do differently.
type backend interface {
	// write runs statements, which are durable once it returns.
	write(ctx context.Context, statements writeFunc) error
	// create stores a new room, and reports false if its code is taken. commit stores a change to a
	// room, and reports false if the room has been claimed again (epoch) or changed (seq)
	// meanwhile. Both are atomic.
	create(ctx context.Context, row roomRow) (bool, error)
	commit(ctx context.Context, row roomRow) (bool, error)
	// saveTournament stores a tournament's own row, its matches and its players' entries
	// atomically. It reports false unless the stored version is row.Version - 1.
	saveTournament(ctx context.Context, row TournamentRow) (bool, error)
	close() error
}

// A writeFunc runs some writing statements. It must use the context that it is passed, not its
// caller's, as on SQLite it shares a transaction with other writes.
type writeFunc func(context.Context, querier) error

// Close waits for pending writes, and closes the database.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close(), s.file.close()) }

// exec runs one writing statement, and reports whether it changed a row.
func (s *database) exec(ctx context.Context, query string, args ...any) (changed bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, query, args...))
		return err
	})
	return changed && err == nil, s.observe(changed, err)
}

// execReturning runs a small writing statement with a RETURNING clause, and scans the returned row
// into the targets. It reports false if there was no row.
func (s *database) execReturning(ctx context.Context, targets []any, query string, args ...any) (found bool, err error) {
	err = s.backend.write(ctx, func(ctx context.Context, q querier) error {
		err := q.QueryRowContext(ctx, query, args...).Scan(targets...)
		found = err == nil
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	// Such a write is too small to show that a full disk has recovered.
	return found && err == nil, s.observe(false, err)
}

// transact runs statements as one transaction, while no other call of transact for the same table
// does. On SQLite every write is like that.
func (s *database) transact(ctx context.Context, table string, statements writeFunc) error {
	err := s.backend.write(ctx, func(ctx context.Context, q querier) error {
		if s.postgres == nil {
			return statements(ctx, q)
		}
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		if _, err := tx.ExecContext(ctx, `LOCK TABLE `+table+` IN EXCLUSIVE MODE`); err != nil {
			return err
		}
		if err := statements(ctx, tx); err != nil {
			return err
		}
		return tx.Commit()
	})
	return s.observe(false, err)
}
