package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/google/uuid"
)

// SQLite's secure_delete blanks a deleted row, but copies of the row can stay in two places. The
// first is the write-ahead log, which is truncated at once. The second is the unused part of a page
// from which the row was once moved. Only VACUUM clears such pages, and VACUUM holds up every
// write, so it waits until no game is in play.

// vacuumOwed names a setting that exists from an erasure until the next VACUUM. Each erasure gives
// the setting a new value, so that an erasure during a VACUUM is not forgotten.
const vacuumOwed = "vacuum_owed"

// inPlayFor is how long after its last move a game with no clock still counts as in play, and so
// puts off a VACUUM.
const inPlayFor = time.Minute

var errLogInUse = errors.New("another program is reading the database")

// noteErasure records that a VACUUM is owed, so that [Store.PurgeErased] runs it even after a
// restart.
func (s *database) noteErasure(ctx context.Context) error {
	if s.file == nil {
		return nil
	}
	_, err := s.exec(ctx, upsertSetting, vacuumOwed, uuid.NewString())
	return err
}

// PurgeErased removes the last copies of erased names from SQLite's files. It reports false if it
// must be called again later: while a game is in play, or while another program, such as a backup,
// is reading.
func (s *Store) PurgeErased(ctx context.Context) (done bool, err error) {
	if s.file == nil || s.file.checkWritable() != nil {
		return s.file == nil, nil
	}
	settings, err := s.Settings(ctx, vacuumOwed)
	if err != nil || settings[vacuumOwed] == "" {
		return err == nil, err
	}
	isBusy, err := first(read(ctx, s.database, scanValue[bool], `SELECT TRUE FROM rooms WHERE owner <> '' AND `+s.inMemory+`
		AND (clock_runs OR status = 'playing' AND updated_ms > $1) LIMIT 1`, time.Now().Add(-inPlayFor).UnixMilli()))
	if err != nil {
		return false, err
	}
	// No move can be stored while this connection waits for readers, so its timeout is short.
	db, err := sql.Open("sqlite", fileURI(s.file.path, "rw")+"&_pragma=busy_timeout(100)"+durable)
	if err != nil {
		return false, err
	}
	defer db.Close()
	if !isBusy {
		s.file.size.Store(mayShrink)
		if _, err := db.ExecContext(ctx, `VACUUM`); err != nil {
			return false, s.noteDamage(err)
		}
	}
	switch err := truncateLog(ctx, db); {
	case errors.Is(err, errLogInUse):
		return false, nil
	case err != nil:
		return false, err
	}
	s.file.size.CompareAndSwap(mayShrink, 0)
	if isBusy {
		return false, nil
	}
	_, err = s.exec(ctx, `DELETE FROM settings WHERE name = $1 AND value = $2`, vacuumOwed, settings[vacuumOwed])
	return err == nil, err
}

// truncateLog moves the write-ahead log into the database, and truncates the log. It fails with
// errLogInUse if a reader is in the way.
func truncateLog(ctx context.Context, q querier) error {
	var busy bool
	err := q.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	if err == nil && busy {
		return errLogInUse
	}
	return err
}
