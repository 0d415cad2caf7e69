package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"

	"tttd/internal/process/panics"

	"github.com/google/uuid"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the "sqlite" driver, in pure Go
)

const (
	sqliteReaders = 4
	waitWhenBusy  = "&_pragma=busy_timeout(5000)"
	durable       = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=journal_size_limit(16777216)" +
		// A checkpoint stalls every room for some milliseconds, so checkpoints should be rare.
		"&_pragma=wal_autocheckpoint(4000)" +
		"&_pragma=secure_delete(1)" + // or an erased name would stay in free pages
		"&_pragma=fullfsync(1)" // without it, macOS leaves a commit in the drive's cache
)

// OpenSQLite opens the database in a file, creating or migrating it if need be. It refuses a file
// that is damaged, newer than this tttd, or another program's. The caller must keep other servers
// away from the file.
func OpenSQLite(ctx context.Context, path string, config Config) (*Store, error) {
	if err := inspect(ctx, path); err != nil {
		return nil, fmt.Errorf("cannot open %s, and left it as it is: %w", path, err)
	}
	// The file has passed inspection, so any marker is from before a restore.
	_ = os.Remove(damageMarkerPath(path))
	s := newStore(config)
	s.file = &fileWatch{path: path, onStuck: func() { _ = s.observe(false, errStuck) }}
	// A reader that connects after the file has gone must not make an empty one.
	s, err := s.openSQLite(ctx, fileURI(path, "rwc")+durable, fileURI(path, "rw"))
	if err != nil {
		return nil, fmt.Errorf("cannot open %s; check its permissions and the free space: %w", path, err)
	}
	return s, nil
}

// OpenMemory opens a SQLite database in memory, which is gone once it is closed.
func OpenMemory(ctx context.Context, config Config) (*Store, error) {
	uri := "file:/" + uuid.NewString() + "?vfs=memdb"
	return newStore(config).openSQLite(ctx, uri, uri)
}

func (s *Store) openSQLite(ctx context.Context, writerURI, readerURI string) (*Store, error) {
	writer, err := openSQLiteWriter(ctx, writerURI+waitWhenBusy+"&_pragma=foreign_keys(1)", s.database)
	if err != nil {
		return nil, err
	}
	readers, err := sql.Open("sqlite", readerURI+waitWhenBusy+"&_pragma=query_only(1)")
	if err != nil {
		return nil, errors.Join(err, writer.close())
	}
	readers.SetMaxOpenConns(sqliteReaders)
	readers.SetMaxIdleConns(sqliteReaders)
	s.db, s.reader, s.backend, s.node = readers, &statements{preparer: readers}, writer, uuid.NewString()
	s.inMemory = `(owner = '` + s.node + `')`
	return s, nil
}

// sqliteWriter is the [backend] for SQLite. It has the only connection that stores changes, and
// runs each batch of writes as one transaction.
type sqliteWriter struct {
	db      *sql.DB
	conn    *sql.Conn
	batches *batcher[writeFunc]
	file    *fileWatch
	// statements runs prepared statements on conn.
	statements statements
}

func openSQLiteWriter(ctx context.Context, uri string, s *database) (_ *sqliteWriter, err error) {
	w := &sqliteWriter{file: s.file}
	if w.db, err = sql.Open("sqlite", uri); err != nil {
		return nil, err
	}
	w.batches = newBatcher(w.flush, s)
	defer func() {
		if err != nil {
			err = errors.Join(err, w.close())
		}
	}()
	if err := dropFreePagesOfOlderFormat(ctx, w.db); err != nil {
		return nil, err
	}
	if err := migrate(ctx, goose.DialectSQLite3, w.db); err != nil {
		return nil, err
	}
	if w.conn, err = w.db.Conn(ctx); err != nil {
		return nil, err
	}
	w.statements.preparer = w.conn
	// A file that can be read but not written should stop start-up, not the first move.
	err = w.write(ctx, func(ctx context.Context, q querier) error {
		_, err := q.ExecContext(ctx, `DELETE FROM settings WHERE name = 'probe'`)
		return err
	})
	if err != nil {
		return nil, err
	}
	return w, w.file.begin(ctx, w.conn)
}

const (
	insertRoom = `INSERT INTO rooms (code, epoch, seq, owner, listed, played, clock_runs, created_ms, updated_ms, opened_ms, record,
		status, is_open, featured, has_bot, mode) VALUES ($1, 0, 0, '', $2, FALSE, FALSE, $3, $3, $3, $4, $5, TRUE, $6, $7, $8) ON CONFLICT DO NOTHING`
	updateRoom = `UPDATE rooms SET seq = seq + 1, listed = ?, played = ?, clock_runs = ?, is_open = ?, status = ?, featured = ?,
		has_bot = ?, mode = ?, updated_ms = ?, record = ?, moved = NULL WHERE code = ? AND epoch = ? AND seq = ?`
	updateMoves = `UPDATE rooms SET seq = seq + 1, updated_ms = ?, moved = ? WHERE code = ? AND epoch = ? AND seq = ?`
	// SQLite rewrites the index of every column that a statement sets, so the seats and the game's
	// id have statements of their own, which run only when the values change.
	updateSeats  = `UPDATE rooms SET player_o = nullif(?, ''), player_x = nullif(?, '') WHERE code = ?`
	updateGameID = `UPDATE rooms SET game_id = ? WHERE code = ?`

	insertGame = `INSERT INTO games (id, room, number, ended_ms, to_rate, is_empty, record, player_o, player_x)
		VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''))`
	countGame = `INSERT INTO rivals (player, rival, wins, draws, losses, last_game)
		VALUES (?2, ?3, ?4 = 'O', ?4 = '', ?4 = 'X', ?1), (?3, ?2, ?4 = 'X', ?4 = '', ?4 = 'O', ?1)` + addToRivalry
)

func (w *sqliteWriter) write(_ context.Context, statements writeFunc) error {
	return w.batches.do(statements)
}

func (w *sqliteWriter) create(_ context.Context, r roomRow) (bool, error) {
	return w.writeRoom(r, insertRoom, r.code, r.listed, r.nowMS, r.record, string(r.status), r.featured, r.hasBot, r.mode)
}

func (w *sqliteWriter) commit(_ context.Context, r roomRow) (bool, error) {
	if r.moved != "" {
		return w.writeRoom(r, updateMoves, r.nowMS, r.moved, r.code, r.epoch, r.seq-1)
	}
	return w.writeRoom(r, updateRoom, r.listed, r.played, r.clockRuns, r.isOpen, string(r.status), r.featured, r.hasBot, r.mode,
		r.nowMS, r.record, r.code, r.epoch, r.seq-1)
}

func (w *sqliteWriter) writeRoom(r roomRow, statement string, args ...any) (changed bool, err error) {
	err = w.batches.do(func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, statement, args...))
		if !changed {
			return err
		}
		if r.reseated {
			_, err = q.ExecContext(ctx, updateSeats, r.seats.O, r.seats.X, r.code)
		}
		if r.isNewGame && err == nil {
			_, err = q.ExecContext(ctx, updateGameID, r.gameID, r.code)
		}
		g := r.ended
		if g.id != "" && err == nil {
			_, err = q.ExecContext(ctx, insertGame, g.id, r.code, g.number, r.nowMS, g.toRate, g.isEmpty, g.record, g.players.O, g.players.X)
		}
		if g.countsForRivals && err == nil {
			_, err = q.ExecContext(ctx, countGame, g.id, g.players.O, g.players.X, string(g.winner))
		}
		return err
	})
	return changed, err
}

func (w *sqliteWriter) saveTournament(ctx context.Context, row TournamentRow) (saved bool, err error) {
	err = w.write(ctx, func(ctx context.Context, q querier) (err error) {
		saved, err = changedRows(q.ExecContext(ctx, updateTournament, row.arguments()...))
		if !saved {
			return err
		}
		for _, m := range row.Matches {
			_, err := q.ExecContext(ctx, `INSERT INTO matches (tournament, number, version, open_room, record)
				VALUES ($1, $2, $3, nullif($4, ''), $5)`+replaceMatch, row.Code, m.Number, row.Version, m.OpenRoom, m.Record)
			if err != nil {
				return err
			}
		}
		return saveEntries(ctx, q, row)
	})
	return saved && err == nil, err
}

func saveEntries(ctx context.Context, q querier, row TournamentRow) error {
	for _, player := range row.Entered {
		if _, err := q.ExecContext(ctx, `INSERT INTO entries (player, tournament) VALUES ($1, $2) ON CONFLICT DO NOTHING`, player, row.Code); err != nil {
			return err
		}
	}
	for _, player := range row.Left {
		if _, err := q.ExecContext(ctx, `DELETE FROM entries WHERE player = $1 AND tournament = $2`, player, row.Code); err != nil {
			return err
		}
	}
	return nil
}

// flush commits a batch. If a job fails, flush runs the batch again without that job, so that one
// bad row does not fail every room.
func (w *sqliteWriter) flush(batch []*job[writeFunc]) {
	defer w.file.beginWrite()()
	for len(batch) > 0 {
		culprit, err := w.transact(batch)
		if err == nil {
			return
		}
		// This fails if SQLite has already rolled back, as it does when the disk is full.
		_, _ = w.conn.ExecContext(context.Background(), `ROLLBACK`)
		if culprit < 0 {
			for _, j := range batch {
				j.err = err
			}
			return
		}
		batch[culprit].err = err
		batch = slices.Concat(batch[:culprit], batch[culprit+1:])
	}
}

// transact runs a batch as one transaction. On failure, culprit is the index of the job that
// failed, or -1 if the transaction itself failed.
func (w *sqliteWriter) transact(batch []*job[writeFunc]) (culprit int, err error) {
	// A caller that gives up must not interrupt the transaction that other callers share.
	ctx := context.Background()
	if err := w.file.checkIntact(); err != nil {
		return -1, err
	}
	if _, err := w.statements.ExecContext(ctx, `BEGIN IMMEDIATE`); err != nil {
		return -1, err
	}
	for i, j := range batch {
		if err := panics.Catch(func() error { return j.work(ctx, &w.statements) }); err != nil {
			return i, err
		}
	}
	if _, err := w.statements.ExecContext(ctx, `COMMIT`); err != nil {
		return -1, err
	}
	return -1, w.file.checkIntact()
}

func (w *sqliteWriter) close() (err error) {
	w.batches.close()
	w.statements.closeStatements()
	if w.conn != nil {
		err = w.conn.Close()
	}
	return errors.Join(err, w.db.Close())
}
