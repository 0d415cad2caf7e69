package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
	"tttd/room"
)

// A QueueStore keeps the queue for quick match. For each kind of game, the queue has at most one
// room, in which a player waits for an opponent.
type QueueStore struct{ *database }

// A Waiting is an entry in the queue: the room in which a player waits for a kind of game.
type Waiting struct {
	Kind, Room string
	// Asks counts the times that the waiting player has asked again. It keeps [QueueStore.Dequeue]
	// from removing a player who has come back since the entry was read.
	Asks int64
}

// WaitingFor returns the queue's entry for a kind of game. Its Room is "" if nobody waits.
func (s QueueStore) WaitingFor(ctx context.Context, kind string) (Waiting, error) {
	scan := func(rows *sql.Rows, w *Waiting) error { return rows.Scan(&w.Kind, &w.Room, &w.Asks) }
	return first(read(ctx, s.database, scan, `SELECT kind, room, asks FROM match_queue WHERE kind = $1`, kind))
}

// Enqueue puts a room in the queue for a kind of game, or raises [Waiting.Asks] if the room is
// there already. It reports false if another room is queued for that kind.
func (s QueueStore) Enqueue(ctx context.Context, kind, code string) (bool, error) {
	return s.exec(ctx, `INSERT INTO match_queue (kind, room) VALUES ($1, $2)
		ON CONFLICT (kind) DO UPDATE SET asks = match_queue.asks + 1 WHERE match_queue.room = excluded.room`, kind, code)
}

// Dequeue removes an entry from the queue, unless the entry has changed since it was read.
func (s QueueStore) Dequeue(ctx context.Context, w Waiting) error {
	_, err := s.exec(ctx, `DELETE FROM match_queue WHERE kind = $1 AND room = $2 AND asks = $3`, w.Kind, w.Room, w.Asks)
	s.hub.Publish(hub.Event{Kind: hub.QuickRoomWaits, Room: w.Room})
	return err
}

// UnstartedQuickRoom returns the room to which quick match last sent a player. It returns the zero
// record if there is no such room, or if the room's game has begun.
func (s QueueStore) UnstartedQuickRoom(ctx context.Context, player string) (room.Record, error) {
	return first(RoomStore(s).listRooms(ctx, `WHERE code = (SELECT room FROM last_matches WHERE player = $1) AND status = 'waiting'`, player))
}

// SetLastQuickMatch records the room to which quick match has sent a player.
func (s QueueStore) SetLastQuickMatch(ctx context.Context, player, kind, code string) error {
	_, err := s.exec(ctx, `INSERT INTO last_matches (player, kind, room) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET kind = excluded.kind, room = excluded.room`, player, kind, code)
	return err
}
