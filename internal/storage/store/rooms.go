package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"tttd/protocol"
	"tttd/room"
)

// A RoomStore keeps each room's record, and which server has the room in memory. It implements
// [room.Store], which documents the errors of Create, Claim and Commit. It also finds rooms for
// lists.
type RoomStore struct{ *database }

// Create implements [room.Store]. It publishes no event, as nothing shows a room before its first
// visit.
func (s RoomStore) Create(ctx context.Context, record room.Record) error {
	return s.writeRow(ctx, s.backend.create, rowOf(room.Change{Record: record, NewGame: true}), room.ErrCodeTaken)
}

// Commit implements [room.Store].
func (s RoomStore) Commit(ctx context.Context, change room.Change) error {
	row := rowOf(change)
	err := s.writeRow(ctx, s.backend.commit, row, room.ErrFenced)
	if err == nil {
		s.hub.PublishRoomChange(change, row.moved != "")
	}
	return err
}

// writeRow runs a backend's create or commit, and returns ifUnchanged if that matched no row.
func (s RoomStore) writeRow(ctx context.Context, write func(context.Context, roomRow) (bool, error), row roomRow, ifUnchanged error) error {
	changed, err := write(ctx, row)
	if s.observe(changed, err) == nil && !changed {
		return ifUnchanged
	}
	return err
}

// Claim implements [room.Store].
func (s RoomStore) Claim(ctx context.Context, code string) (room.Record, int64, error) {
	var epoch int64
	stored := storedRoom{code: code}
	claimed, err := s.execReturning(ctx, []any{&epoch, &stored.record, &stored.moved}, `UPDATE rooms SET epoch = epoch + 1, owner = $1, opened_ms = $3
		WHERE code = $2 AND (owner = $1 OR NOT `+s.inMemory+`) RETURNING epoch, record, moved`, s.node, code, time.Now().UnixMilli())
	if err != nil {
		return room.Record{}, 0, err
	}
	if !claimed {
		if _, err := s.Room(ctx, code); err != nil {
			return room.Record{}, 0, err
		}
		return room.Record{}, 0, room.ErrFenced
	}
	record, err := s.decodeRoom(stored)
	if err != nil {
		return room.Record{}, 0, errors.Join(err, s.Release(ctx, code, epoch))
	}
	// These events also make up for a commit that went through but reported failure, as the room
	// then claims itself again.
	s.hub.PublishRoomChange(room.Change{Record: record}, false)
	return record, epoch, nil
}

// Release implements [room.Store].
func (s RoomStore) Release(ctx context.Context, code string, epoch int64) error {
	var listed bool
	var seats protocol.Sides[string]
	released, err := s.execReturning(ctx, []any{&listed, &seats.O, &seats.X}, `UPDATE rooms SET owner = '', updated_ms = $1
		WHERE code = $2 AND epoch = $3 RETURNING listed, coalesce(player_o, ''), coalesce(player_x, '')`, time.Now().UnixMilli(), code, epoch)
	if released {
		s.hub.PublishRoomRelease(code, listed, seats)
	}
	return err
}

// A storedRoom is a room's row before decoding. record is the whole room as JSON, and moved has the
// moves and clocks as JSON if they have changed since record was written.
type storedRoom struct {
	code          string
	record, moved any
}

const selectRooms = `SELECT code, record, moved FROM rooms `

func scanRoom(rows *sql.Rows, r *storedRoom) error { return rows.Scan(&r.code, &r.record, &r.moved) }

func (stored storedRoom) decode() (room.Record, error) {
	var record room.Record
	err := errors.Join(fromJSON{&record}.Scan(stored.record), fromJSON{&record}.Scan(stored.moved))
	if err == nil && record.Code != stored.code {
		err = errors.New("its record has another code")
	}
	return record, err
}

func (s RoomStore) decodeRoom(stored storedRoom) (room.Record, error) {
	record, err := stored.decode()
	if err != nil {
		s.ReportUnreadable("room", stored.code, err)
		return room.Record{}, fmt.Errorf("read room %s: %w", stored.code, err)
	}
	return record, nil
}

// Room returns a room as last stored, without claiming it. It fails with [room.ErrNotFound].
func (s RoomStore) Room(ctx context.Context, code string) (room.Record, error) {
	found, err := read(ctx, s.database, scanRoom, selectRooms+`WHERE code = $1`, code)
	if err != nil {
		return room.Record{}, err
	}
	if len(found) == 0 {
		return room.Record{}, room.ErrNotFound
	}
	return s.decodeRoom(found[0])
}
