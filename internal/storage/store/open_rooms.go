package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/room"
)

// A player's open rooms have an index of their own, so reading them costs the same however many games are over.

// isOpen reports whether a room may wait for one of its players.
func isOpen(r *room.Record) bool {
	return r.Unseen.O || r.Unseen.X || !r.Closed && (r.Game.Result == nil || r.Offer != nil)
}

// An OpenRoom is a room whose game is unfinished, or which has a result or an offer that somebody has yet to see.
type OpenRoom struct {
	room.Record
	// InMemory is set while a server runs the room. Its clocks and deadlines run only then.
	InMemory bool
	// ChangedAt is the room's last change or loading, from which [room.Record.TimeToAct] counts.
	ChangedAt time.Time
}

// openRoomCodes selects the codes of the open rooms of the player $1. A game on one device comes twice.
const openRoomCodes = `SELECT code FROM rooms WHERE player_o = $1 AND is_open = TRUE
	UNION ALL SELECT code FROM rooms WHERE player_x = $1 AND is_open = TRUE`

// OpenRoomsOf returns all the open rooms in which a player has a seat, the last to change first.
// It leaves out those that cannot be read.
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

// HasMoreOpenRooms reports whether a player has more than some number of seats in open rooms. It reads no further than that.
func (s RoomStore) HasMoreOpenRooms(ctx context.Context, player string, than int) (bool, error) {
	beyond, err := read(ctx, s.database, scanValue[string], openRoomCodes+` LIMIT 1 OFFSET $2`, player, than)
	return len(beyond) > 0, err
}

// SubscribersWithChanges returns the players who have a subscription, and an open room that has changed since a time.
func (s RoomStore) SubscribersWithChanges(ctx context.Context, since time.Time) ([]string, error) {
	const hasChanged = ` = subscriptions.player AND is_open = TRUE AND (updated_ms >= $1 OR opened_ms >= $1))`
	return read(ctx, s.database, scanValue[string], `SELECT DISTINCT player FROM subscriptions
		WHERE EXISTS (SELECT 1 FROM rooms WHERE player_o`+hasChanged+` OR EXISTS (SELECT 1 FROM rooms WHERE player_x`+hasChanged, since.UnixMilli())
}

// expireResults takes out of the index the rooms whose game was over before a time, though somebody has not seen that.
func (s RoomStore) expireResults(ctx context.Context, before time.Time) (bool, error) {
	return s.exec(ctx, `UPDATE rooms SET is_open = FALSE
		WHERE is_open = TRUE AND status IN ('finished', 'closed') AND updated_ms < $1`, before.UnixMilli())
}
