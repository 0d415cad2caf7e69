package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"tttd/room"
)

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
	var whole, moved any
	err = s.backend.write(ctx, func(ctx context.Context, q querier) error {
		err := q.QueryRowContext(ctx, `UPDATE rooms SET epoch = epoch + 1, owner = $1
			WHERE code = $2 AND (owner = $1 OR NOT `+s.inMemory+`) RETURNING epoch, record, moved`, s.node, code).Scan(&epoch, &whole, &moved)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	// A claim is too small a write to show that a full disk has recovered.
	if err := s.observe(false, err); err != nil {
		return record, 0, err
	}
	if whole == nil {
		_, err := s.Room(ctx, code)
		return record, 0, cmp.Or(err, room.ErrFenced)
	}
	if err := errors.Join(fromJSON{&record}.Scan(whole), fromJSON{&record}.Scan(moved)); err != nil {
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
func (s *Store) Room(ctx context.Context, code string) (room.Record, error) {
	record, err := first(collect(ctx, s.db, scanRoom, selectRooms+`WHERE code = $1`, code))
	if err == nil && record.Code == "" {
		return record, room.ErrNotFound
	}
	return record, err
}

// ListedRooms returns listed rooms, newest first, starting after the one with the given code if there is one.
func (s *Store) ListedRooms(ctx context.Context, after string, limit int) ([]room.Record, error) {
	const newestFirst = ` ORDER BY created_ms DESC, code DESC LIMIT $1`
	if after == "" {
		return collect(ctx, s.db, scanRoom, selectRooms+`WHERE listed`+newestFirst, limit)
	}
	return collect(ctx, s.db, scanRoom, selectRooms+`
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
	return collect(ctx, s.db, scanRoom, selectRooms+`WHERE code IN (`+placeholders(1, len(codes))+`) ORDER BY code`, args...)
}

// RoomsInUse returns the rooms that a server has in memory, newest first.
func (s *Store) RoomsInUse(ctx context.Context, onlyListed bool, limit int) ([]room.Record, error) {
	// The "+ 0" makes the search start from the few rooms in use, and not from all that were ever listed.
	return collect(ctx, s.db, scanRoom, selectRooms+`WHERE owner <> '' AND `+s.inMemory+`
		AND (listed OR NOT $1) ORDER BY created_ms + 0 DESC, code LIMIT $2`, onlyListed, limit)
}

// OrphanedClocks returns the rooms whose clock should be running, but which nobody has in memory.
func (s *Store) OrphanedClocks(ctx context.Context) ([]string, error) {
	return collect(ctx, s.db, scanValue[string], `SELECT code FROM rooms WHERE clock_runs AND NOT `+s.inMemory)
}
