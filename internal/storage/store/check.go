package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"tttd/internal/storage/store/migrations"
	"tttd/protocol"
	"tttd/room"
)

// ErrOlderFormat says that a database must be migrated before its records can be read.
var ErrOlderFormat = errors.New("it has an older format")

// A Checker looks for damaged records in a whole database, for "tttd check". The database may be in
// use, and is not changed. Open a Checker with [CheckSQLite] or [CheckPostgres], and then call
// [Checker.Records].
type Checker struct{ store *Store }

// CheckSQLite verifies every page, index and foreign key of a SQLite file, and returns a checker
// for its records. It fails with [ErrOlderFormat] if the file must be migrated first.
func CheckSQLite(ctx context.Context, path string) (*Checker, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	if err := checkLog(path); err != nil {
		return nil, err
	}
	db, err := openReadOnly(path)
	if err != nil {
		return nil, err
	}
	if err := explainDamage(checkStructure(ctx, db)); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return newChecker(ctx, db)
}

func checkStructure(ctx context.Context, db *sql.DB) error {
	tables, err := tablesOf(ctx, db)
	switch {
	case err != nil:
		return err
	case len(tables) == 0:
		return errors.New("it is empty")
	}
	if err := checkOwner(ctx, db, tables); err != nil {
		return err
	}
	if err := expectOK(ctx, db, `PRAGMA integrity_check(1)`); err != nil {
		return err
	}
	return expectOK(ctx, db, `SELECT coalesce(min('a row of ' || "table" || ' belongs to none of ' || parent), 'ok') FROM pragma_foreign_key_check`)
}

// CheckPostgres returns a checker for the records of a PostgreSQL database, and leaves pages and
// indexes to PostgreSQL's own tools. It fails with [ErrOlderFormat] if the database must be
// migrated first.
func CheckPostgres(ctx context.Context, url string) (*Checker, error) {
	db, _, err := connectPostgres(url)
	if err != nil {
		return nil, err
	}
	return newChecker(ctx, db)
}

func newChecker(ctx context.Context, db *sql.DB) (*Checker, error) {
	format, err := formatOf(ctx, db)
	if err == nil && format < migrations.Format {
		err = ErrOlderFormat
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s := newStore(Config{})
	s.db, s.reader = db, db
	return &Checker{s}, nil
}

// Findings are the result of a check: how many records of each kind there are, and an error for
// each record that cannot be read.
type Findings struct {
	Rooms, Games, Tournaments, Evenings int
	Unreadable                          []error
}

// Decoders decode the records whose JSON the store does not interpret. Each returns an error if its
// record is damaged.
type Decoders struct {
	Tournament func(TournamentRow) error
	Evening    func(EveningRow) error
}

// Records replays every room and game, decodes every tournament and evening, and closes the
// database. Damaged records are listed in the findings, and err is for a failed query.
func (c *Checker) Records(ctx context.Context, decode Decoders) (found Findings, err error) {
	defer c.store.db.Close()
	note := func(what, key string, count *int, err error) {
		if *count++; err != nil {
			found.Unreadable = append(found.Unreadable, fmt.Errorf("%s %q: %w", what, key, err))
		}
	}
	_, roomsErr := read(ctx, c.store.database, func(rows *sql.Rows, _ *struct{}) error {
		var stored storedRoom
		scanErr := scanRoom(rows, &stored)
		record, err := stored.decode()
		if err == nil {
			_, err = record.Position()
		}
		note("room", stored.code, &found.Rooms, err)
		return scanErr
	}, selectRooms)
	_, gamesErr := read(ctx, c.store.database, func(rows *sql.Rows, _ *struct{}) error {
		var id string
		var game protocol.Game
		err := rows.Scan(&id, fromJSON{&game})
		if err == nil {
			_, _, err = room.Replay(game)
		}
		note("game", id, &found.Games, err)
		return nil
	}, `SELECT id, record FROM games`)
	codes, err := read(ctx, c.store.database, scanValue[string], `SELECT code FROM tournaments`)
	for _, code := range codes {
		if row, readErr := c.store.Tournament(ctx, code, 0); readErr == nil {
			note("tournament", code, &found.Tournaments, decode.Tournament(row))
		} else if !errors.Is(readErr, ErrNoTournament) { // it may just have expired
			err = fmt.Errorf("read tournament %s: %w", code, readErr)
		}
	}
	evenings, eveningsErr := read(ctx, c.store.database, scanEvening, selectEvenings)
	for _, row := range evenings {
		note("evening", row.Code, &found.Evenings, decode.Evening(row))
	}
	return found, errors.Join(roomsErr, gamesErr, err, eveningsErr)
}
