package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/room"
)

// Open rooms have an index of their own, so reading a player's open rooms costs the same however
// many games that player has finished.

// isOpen reports whether a room is an [OpenRoom], and so may be waiting for one of its players.
func isOpen(r *room.Record) bool {
	return r.Unseen.O || r.Unseen.X || !r.Closed && (r.Game.Result == nil || r.Offer != nil)
}

// An OpenRoom is a room whose game is unfinished, or which has a standing offer, or a result
// that a player has yet to see.
type OpenRoom struct {
	room.Record
	// InMemory is set while a server runs the room. The room's clocks and deadlines run only then.
	InMemory bool
	// ChangedAt is when the room was last changed or loaded. [room.Record.TimeToAct] counts from
	// this time.
	ChangedAt time.Time
}

// openRoomCodes selects the code of each [OpenRoom] in which the player $1 has a seat. A room in
// which the player has both seats is selected twice.
const openRoomCodes = `SELECT code FROM rooms WHERE player_o = $1 AND is_open = TRUE
	UNION ALL SELECT code FROM rooms WHERE player_x = $1 AND is_open = TRUE`

// OpenRoomsOf returns all the open rooms in which a player has a seat, most recently changed first.
// It leaves out rooms that cannot be read.
func (s RoomStore) OpenRoomsOf(ctx context.Context, player string) ([]OpenRoom, error) {
	type row struct {
		storedRoom
		inMemory            bool
		updatedMS, openedMS int64
	}
	scan := func(rows *sql.Rows, r *row) error {
		return rows.Scan(&r.code, &r.record, &r.moved, &r.inMemory, &r.updatedMS, &r.openedMS)
	}
	rows, err := read(ctx, s.database, scan, `SELECT code, record, moved, `+s.inMemory+`, updated_ms, opened_ms FROM rooms
		WHERE code IN (`+openRoomCodes+`) ORDER BY updated_ms DESC, code`, player)
	if err != nil {
		return nil, err
	}
	rooms := make([]OpenRoom, 0, len(rows))
	for _, r := range rows {
		if record, err := s.decodeRoom(r.storedRoom); err == nil {
			rooms = append(rooms, OpenRoom{record, r.inMemory, time.UnixMilli(max(r.updatedMS, r.openedMS))})
		}
	}
	return rooms, nil
}

// HasMoreOpenRooms reports whether a player has more than a given number of seats in rooms that are
// unfinished or have something unseen (see [OpenRoom]). It stops counting at that number.
func (s RoomStore) HasMoreOpenRooms(ctx context.Context, player string, than int) (bool, error) {
	beyond, err := read(ctx, s.database, scanValue[string], openRoomCodes+` LIMIT 1 OFFSET $2`, player, than)
	return len(beyond) > 0, err
}

// SubscribersWithChanges returns the players who have both a push subscription and a seat in an
// [OpenRoom] that has been changed, or loaded into memory, since a time.
func (s RoomStore) SubscribersWithChanges(ctx context.Context, since time.Time) ([]string, error) {
	const hasChanged = ` = subscriptions.player AND is_open = TRUE AND (updated_ms >= $1 OR opened_ms >= $1))`
	return read(ctx, s.database, scanValue[string], `SELECT DISTINCT player FROM subscriptions
		WHERE EXISTS (SELECT 1 FROM rooms WHERE player_o`+hasChanged+` OR EXISTS (SELECT 1 FROM rooms WHERE player_x`+hasChanged, since.UnixMilli())
}

// expireResults stops counting finished and closed rooms as open if they last changed before a
// time, even though a player has not seen the result. It reports whether there were any.
func (s RoomStore) expireResults(ctx context.Context, before time.Time) (bool, error) {
	return s.exec(ctx, `UPDATE rooms SET is_open = FALSE
		WHERE is_open = TRUE AND status IN ('finished', 'closed') AND updated_ms < $1`, before.UnixMilli())
}
