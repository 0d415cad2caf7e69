package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"tttd/room"
)

// A roomRow is a change, ready for SQL. Rooms build it on their own goroutines, to spare the one writer.
type roomRow struct {
	code, record              string
	epoch, seq, nowMS         int64
	listed, played, clockRuns bool

	// newGame and ended are empty unless a game began or ended.
	newGame       string
	newGameNumber int64
	ended         string
	endedRecord   string
	toRate        bool
}

func rowOf(change room.Change) (row roomRow, err error) {
	r := change.Record
	row = roomRow{
		code: r.Code, epoch: change.Epoch, seq: r.Seq, nowMS: time.Now().UnixMilli(),
		listed: r.Options.Listed && !r.Closed, played: r.Played, clockRuns: r.ClockRuns(),
	}
	if change.NewGame {
		row.newGame, row.newGameNumber = r.Game.ID, int64(r.Game.Number)
	}
	if change.Ended != nil {
		// A game in which a side never moved says nothing of their strength.
		row.ended, row.toRate = change.Ended.GameID, change.Ended.Rated && change.Ended.Result != nil && len(change.Ended.Moves) >= 2
		if row.endedRecord, err = toJSON(change.Ended); err != nil {
			return row, err
		}
	}
	row.record, err = toJSON(r)
	return row, err
}

// Create implements [room.Store].
func (s *Store) Create(ctx context.Context, record room.Record) error {
	return s.writeRow(ctx, s.backend.create, room.Change{Record: record, NewGame: true}, room.ErrCodeTaken)
}

// Commit implements [room.Store].
func (s *Store) Commit(ctx context.Context, change room.Change) error {
	return s.writeRow(ctx, s.backend.commit, change, room.ErrFenced)
}

func (s *Store) writeRow(ctx context.Context, write func(context.Context, roomRow) (bool, error), change room.Change, ifUnchanged error) error {
	row, err := rowOf(change)
	if err != nil {
		return err
	}
	changed, err := write(ctx, row)
	if err = s.observe(changed, err); err == nil && !changed {
		return ifUnchanged
	}
	return err
}

// Claim implements [room.Store].
func (s *Store) Claim(ctx context.Context, code string) (record room.Record, epoch int64, err error) {
	var text string
	err = s.backend.write(ctx, func(ctx context.Context, q querier) error {
		err := q.QueryRowContext(ctx, `UPDATE rooms SET epoch = epoch + 1, owner = $1
			WHERE code = $2 AND (owner = $1 OR NOT `+s.inMemory+`) RETURNING epoch, record`, s.node, code).Scan(&epoch, &text)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	// A claim is too small a write to show that a full disk has recovered.
	if err := s.observe(false, err); err != nil {
		return record, 0, err
	}
	if text == "" {
		_, err := s.Room(ctx, code)
		return record, 0, cmp.Or(err, room.ErrFenced)
	}
	if err := json.Unmarshal([]byte(text), &record); err != nil {
		s.log.Error("a stored room cannot be read", "room", code, "error", err)
		return record, 0, fmt.Errorf("read room %s: %w", code, err)
	}
	return record, epoch, nil
}

// Release implements [room.Store].
func (s *Store) Release(ctx context.Context, code string, epoch int64) error {
	_, err := s.exec(ctx, `UPDATE rooms SET owner = '', updated_ms = $1 WHERE code = $2 AND epoch = $3`, time.Now().UnixMilli(), code, epoch)
	return err
}

// Room returns a room as last stored, without claiming it.
func (s *Store) Room(ctx context.Context, code string) (record room.Record, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT record FROM rooms WHERE code = $1`, code).Scan(fromJSON{&record})
	if errors.Is(err, sql.ErrNoRows) {
		return record, room.ErrNotFound
	}
	return record, err
}

// ListedRooms returns listed rooms, newest first, starting after the one with the given code if there is one.
func (s *Store) ListedRooms(ctx context.Context, after string, limit int) ([]room.Record, error) {
	const newestFirst = ` ORDER BY created_ms DESC, code DESC LIMIT $1`
	if after == "" {
		return collect(ctx, s.db, scanJSON[room.Record], `SELECT record FROM rooms WHERE listed`+newestFirst, limit)
	}
	return collect(ctx, s.db, scanJSON[room.Record], `SELECT record FROM rooms
		WHERE listed AND (created_ms, code) < (SELECT created_ms, code FROM rooms WHERE code = $2)`+newestFirst, limit, after)
}

// Rooms returns those of the given rooms that exist, as last stored, in the order of their codes.
func (s *Store) Rooms(ctx context.Context, codes []string) ([]room.Record, error) {
	if len(codes) == 0 {
		return nil, nil
	}
	args := make([]any, len(codes))
	for i, code := range codes {
		args[i] = code
	}
	return collect(ctx, s.db, scanJSON[room.Record], `SELECT record FROM rooms WHERE code IN (`+placeholders(1, len(codes))+`) ORDER BY code`, args...)
}

// RoomsInUse returns the rooms that a server has in memory, newest first.
func (s *Store) RoomsInUse(ctx context.Context, onlyListed bool, limit int) ([]room.Record, error) {
	// The "+ 0" makes the search start from the few rooms in use, and not from all that were ever listed.
	return collect(ctx, s.db, scanJSON[room.Record], `SELECT record FROM rooms WHERE owner <> '' AND `+s.inMemory+`
		AND (listed OR NOT $1) ORDER BY created_ms + 0 DESC, code LIMIT $2`, onlyListed, limit)
}

// OrphanedClocks returns the rooms whose clock should be running, but which nobody has in memory.
func (s *Store) OrphanedClocks(ctx context.Context) ([]string, error) {
	return collect(ctx, s.db, scanValue[string], `SELECT code FROM rooms WHERE clock_runs AND NOT `+s.inMemory)
}
