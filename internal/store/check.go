package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"tttd/internal/store/migrations"
	"tttd/protocol"
	"tttd/room"
)

// ErrOlderFormat says that a database must be migrated before its records can be read.
var ErrOlderFormat = errors.New("it has an older format")

// A Checker reads a whole database, which may be in use, and changes nothing.
type Checker struct{ store *Store }

// CheckSQLite verifies every page, index and reference of a file.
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

// CheckPostgres leaves pages and indexes to PostgreSQL's own tools.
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
	return &Checker{&Store{db: db}}, nil
}

// Close releases the database.
func (c *Checker) Close() error { return c.store.db.Close() }

// A Verdict is told of each record, with nil or with why it cannot be read.
type Verdict func(key string, err error)

// Rooms replays the current game of every room.
func (c *Checker) Rooms(ctx context.Context, verdict Verdict) error {
	return c.eachRow(ctx, selectRooms, func(rows *sql.Rows) error {
		var stored storedRoom
		if err := scanRoom(rows, &stored); err != nil {
			return err
		}
		record, err := stored.decode()
		if err == nil {
			_, err = record.CurrentGame()
		}
		verdict(stored.code, err)
		return nil
	})
}

// Games replays every game that has ended.
func (c *Checker) Games(ctx context.Context, verdict Verdict) error {
	return c.eachRow(ctx, `SELECT id, record FROM games WHERE record IS NOT NULL`, func(rows *sql.Rows) error {
		var id string
		var record any
		if err := rows.Scan(&id, &record); err != nil {
			return err
		}
		var game protocol.Game
		err := fromJSON{&game}.Scan(record)
		if err == nil {
			_, _, err = room.Replay(game)
		}
		verdict(id, err)
		return nil
	})
}

// Tournaments has every tournament decoded, with all its matches.
func (c *Checker) Tournaments(ctx context.Context, decode func(TournamentRow) error, verdict Verdict) error {
	codes, err := read(ctx, c.store, scanValue[string], `SELECT code FROM tournaments`)
	if err != nil {
		return err
	}
	for _, code := range codes {
		row, err := c.store.Tournament(ctx, code, 0)
		switch {
		case errors.Is(err, ErrNoTournament): // it has just expired
		case err != nil:
			return fmt.Errorf("read tournament %s: %w", code, err)
		default:
			verdict(code, decode(row))
		}
	}
	return nil
}

func (c *Checker) eachRow(ctx context.Context, query string, visit func(*sql.Rows) error) error {
	_, err := read(ctx, c.store, func(rows *sql.Rows, _ *struct{}) error { return visit(rows) }, query)
	return err
}
