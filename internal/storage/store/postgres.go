package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresConnections = 12
	// migrationLock is the id of the advisory lock that a migration holds: "tttd" in ASCII.
	migrationLock = 0x74747464
	// databaseNow is SQL for the database's time in Unix milliseconds. Leases run by this clock
	// alone, so the nodes' clocks need not agree.
	databaseNow = `(extract(epoch FROM now()) * 1000)::bigint`
)

// OpenPostgres opens a database that other servers may share, migrating it if need be.
func OpenPostgres(ctx context.Context, url string, config Config) (*Store, error) {
	db, settings, err := connectPostgres(url)
	if err != nil {
		return nil, err
	}
	if err := migratePostgres(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database at --database-url: %w", err), db.Close())
	}
	s, writer := newStore(config), &postgresWriter{db: db}
	writer.onStall = s.signalFailedWrite
	writer.batches = newBatcher(writer.flush, s.database)
	// The reader needs no cache of statements, as pgx has its own.
	s.db, s.reader, s.backend, s.postgres = db, db, writer, settings
	s.node = uuid.Must(uuid.NewV7()).String() // so the oldest node sorts first
	s.inMemory = `(owner IN (SELECT id FROM nodes WHERE lease_end_ms > ` + databaseNow + `))`
	return s, nil
}

func connectPostgres(url string) (*sql.DB, *pgx.ConnConfig, error) {
	settings, err := pgx.ParseConfig(url)
	if err != nil {
		// err is left out, as it may quote the password.
		return nil, nil, errors.New("--database-url must look like postgres://user:password@host:5432/database")
	}
	settings.ConnectTimeout = cmp.Or(settings.ConnectTimeout, writeTimeout)
	settings.RuntimeParams["application_name"] = "tttd"
	db := stdlib.OpenDB(*settings, stdlib.OptionAfterConnect(setUpSession))
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return db, settings, nil
}

// setUpSession configures a new connection. It runs statements, as PgBouncer refuses these settings
// as start-up parameters.
func setUpSession(ctx context.Context, conn *pgx.Conn) error {
	// Only migrations and copies hold a transaction open. The timeout keeps a process that is
	// paused in such a transaction from blocking the other nodes.
	_, err := conn.Exec(ctx, `SET idle_in_transaction_session_timeout = '10s';
		SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'`)
	return err
}

// migratePostgres migrates under an advisory lock, so that nodes which start together take turns.
func migratePostgres(ctx context.Context, db *sql.DB) error {
	const everySeconds, tries = 1, 600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockID(migrationLock), lock.WithLockTimeout(everySeconds, tries))
	if err != nil {
		return err
	}
	return migrate(ctx, goose.DialectPostgres, db, goose.WithSessionLocker(locker))
}

// postgresWriter is the [backend] for PostgreSQL. It never holds a transaction open: each write,
// and each batch of room commits, is one statement.
type postgresWriter struct {
	db      *sql.DB
	batches *batcher[*pendingCommit]
	onStall func()
}

type pendingCommit struct {
	roomRow
	changed bool
}

func (w *postgresWriter) write(ctx context.Context, statements writeFunc) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	stall := time.AfterFunc(stallAfter, w.onStall)
	defer stall.Stop()
	return statements(ctx, w.db)
}

func (w *postgresWriter) create(ctx context.Context, r roomRow) (changed bool, err error) {
	err = w.write(ctx, func(ctx context.Context, q querier) (err error) {
		changed, err = changedRows(q.ExecContext(ctx, `INSERT INTO rooms (code, epoch, seq, owner, listed, played, clock_runs,
				created_ms, updated_ms, opened_ms, record, status, is_open, featured, has_bot, mode, game_id, player_o, player_x)
			VALUES ($1, 0, 0, '', $2, FALSE, FALSE, $3, $3, $3, $4, $5, TRUE, $6, $7, $8, $9, nullif($10, ''), nullif($11, ''))
			ON CONFLICT DO NOTHING`,
			r.code, r.listed, r.nowMS, r.record, string(r.status), r.featured, r.hasBot, r.mode, r.gameID, r.seats.O, r.seats.X))
		return err
	})
	return changed, err
}

func (w *postgresWriter) commit(_ context.Context, r roomRow) (bool, error) {
	pending := &pendingCommit{roomRow: r}
	err := w.batches.do(pending)
	return pending.changed, err
}

// commitBatch commits a batch of room changes, with their ended games and rivalries. It takes one
// array for each column, and returns the positions, from 1, of the changes that passed the fence:
// those whose epoch and seq were still current. It writes rivalries in the order of their keys, so
// that two nodes cannot deadlock.
const commitBatch = `WITH committed AS (
		UPDATE rooms r SET seq = c.seq, updated_ms = c.now_ms, record = coalesce(nullif(c.record, ''), r.record), moved = nullif(c.moved, ''),
			listed = c.listed, played = c.played, clock_runs = c.clock_runs, is_open = c.is_open, featured = c.featured, has_bot = c.has_bot,
			status = c.status, mode = c.mode, game_id = c.game_id, player_o = nullif(c.player_o, ''), player_x = nullif(c.player_x, '')
		FROM unnest(
			$1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[], $6::text[],
			$7::boolean[], $8::boolean[], $9::boolean[], $10::boolean[], $11::boolean[], $12::boolean[],
			$13::text[], $14::text[], $15::text[], $16::text[], $17::text[],
			$18::text[], $19::bigint[], $20::text[], $21::text[], $22::text[], $23::boolean[], $24::boolean[], $25::boolean[], $26::text[]
		) WITH ORDINALITY AS c (
			code, epoch, seq, now_ms, record, moved,
			listed, played, clock_runs, is_open, featured, has_bot,
			status, mode, game_id, player_o, player_x,
			ended_id, ended_number, ended_record, ended_o, ended_x, to_rate, is_empty, counts_for_rivals, winner, place)
		WHERE r.code = c.code AND r.epoch = c.epoch AND r.seq = c.seq - 1
		RETURNING c.*),
	stored AS (INSERT INTO games (id, room, number, ended_ms, to_rate, is_empty, record, player_o, player_x)
		SELECT ended_id, code, ended_number, now_ms, to_rate, is_empty, ended_record, nullif(ended_o, ''), nullif(ended_x, '')
		FROM committed WHERE ended_id <> ''),
	sides (id, player, rival, mark, winner) AS (SELECT ended_id, ended_o, ended_x, 'O', winner FROM committed WHERE counts_for_rivals
		UNION ALL SELECT ended_id, ended_x, ended_o, 'X', winner FROM committed WHERE counts_for_rivals),
	counted AS (INSERT INTO rivals (player, rival, wins, draws, losses, last_game)
		SELECT player, rival, count(*) FILTER (WHERE winner = mark), count(*) FILTER (WHERE winner = ''),
			count(*) FILTER (WHERE winner NOT IN (mark, '')), max(id)
		FROM sides GROUP BY player, rival ORDER BY player, rival` + addToRivalry + `)
	SELECT place FROM committed`

func (w *postgresWriter) flush(batch []*job[*pendingCommit]) {
	columns := make([]any, 26)
	for _, j := range batch {
		r, g := j.work, j.work.ended
		for i, value := range []any{
			r.code, r.epoch, r.seq, r.nowMS, r.record, r.moved,
			r.listed, r.played, r.clockRuns, r.isOpen, r.featured, r.hasBot,
			string(r.status), r.mode, r.gameID, r.seats.O, r.seats.X,
			g.id, g.number, g.record, g.players.O, g.players.X, g.toRate, g.isEmpty, g.countsForRivals, string(g.winner),
		} {
			column, _ := columns[i].([]any)
			columns[i] = append(column, value)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	places, err := collect(ctx, w.db, scanValue[int], commitBatch, columns...)

	// A row that breaks a constraint must not fail every room, so the batch is halved until that
	// row is alone.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.ConstraintName != "" && len(batch) > 1 {
		w.flush(batch[:len(batch)/2])
		w.flush(batch[len(batch)/2:])
		return
	}
	for _, j := range batch {
		j.err = err
	}
	for _, place := range places {
		batch[place-1].work.changed = err == nil
	}
}

func (w *postgresWriter) saveTournament(ctx context.Context, row TournamentRow) (saved bool, err error) {
	var numbers []int
	var openRooms, records []string
	for _, m := range row.Matches {
		numbers, openRooms, records = append(numbers, m.Number), append(openRooms, m.OpenRoom), append(records, m.Record)
	}
	err = w.write(ctx, func(ctx context.Context, q querier) error {
		return q.QueryRowContext(ctx, `WITH saved AS (`+updateTournament+` RETURNING code, version),
			changed AS (INSERT INTO matches (tournament, number, version, open_room, record)
				SELECT saved.code, m.number, saved.version, nullif(m.open_room, ''), m.record
				FROM saved, unnest($6::bigint[], $7::text[], $8::text[]) AS m (number, open_room, record)`+replaceMatch+`),
		entered AS (INSERT INTO entries (player, tournament) SELECT unnest($9::text[]), code FROM saved ON CONFLICT DO NOTHING),
		gone AS (DELETE FROM entries WHERE player = ANY ($10::text[]) AND tournament IN (SELECT code FROM saved))
			SELECT count(*) > 0 FROM saved`, append(row.arguments(), numbers, openRooms, records, row.Entered, row.Left)...).Scan(&saved)
	})
	return saved, err
}

func (w *postgresWriter) close() error {
	w.batches.close()
	return nil
}
