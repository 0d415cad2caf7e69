package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
	"tttd/room"
)

// A QueueStore keeps the rooms in which somebody waits for a quick match, one for each kind of game.
type QueueStore struct{ *database }

// A Waiting is the room in which somebody waits for a kind of game.
type Waiting struct {
	Kind, Room string
	// Asks counts the times that they have asked again.
	Asks int64
}

// WaitingFor returns a place with no room if nobody waits.
func (s QueueStore) WaitingFor(ctx context.Context, kind string) (Waiting, error) {
	scan := func(rows *sql.Rows, w *Waiting) error { return rows.Scan(&w.Kind, &w.Room, &w.Asks) }
	return first(read(ctx, s.database, scan, `SELECT kind, room, asks FROM match_queue WHERE kind = $1`, kind))
}

// Enqueue makes a room the waiting one, or counts an ask if it already is. It reports false if another has that place.
func (s QueueStore) Enqueue(ctx context.Context, kind, code string) (bool, error) {
	return s.exec(ctx, `INSERT INTO match_queue (kind, room) VALUES ($1, $2)
		ON CONFLICT (kind) DO UPDATE SET asks = match_queue.asks + 1 WHERE match_queue.room = excluded.room`, kind, code)
}

// Dequeue frees the place, if it is still as it was read.
func (s QueueStore) Dequeue(ctx context.Context, w Waiting) error {
	_, err := s.exec(ctx, `DELETE FROM match_queue WHERE kind = $1 AND room = $2 AND asks = $3`, w.Kind, w.Room, w.Asks)
	s.hub.Publish(hub.Event{Kind: hub.QuickRoomWaits, Room: w.Room})
	return err
}

// UnstartedQuickRoom returns the room to which a player was last sent, if its game has not begun.
func (s QueueStore) UnstartedQuickRoom(ctx context.Context, player string) (room.Record, error) {
	return first(RoomStore(s).listRooms(ctx, `WHERE code = (SELECT room FROM last_matches WHERE player = $1) AND status = 'waiting'`, player))
}

// SetLastQuickMatch notes the room to which a player is sent.
func (s QueueStore) SetLastQuickMatch(ctx context.Context, player, kind, code string) error {
	_, err := s.exec(ctx, `INSERT INTO last_matches (player, kind, room) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET kind = excluded.kind, room = excluded.room`, player, kind, code)
	return err
}
