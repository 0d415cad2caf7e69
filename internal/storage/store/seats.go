package store

import (
	"context"
	"time"

	"tttd/protocol"
)

// RoomClosed is the value of the status column for a closed room. It is never sent to a client.
const RoomClosed protocol.Status = "closed"

// RoomCodesOf returns the codes of up to limit rooms in which a player has a seat, most recently
// loaded first. It leaves out closed rooms.
func (s RoomStore) RoomCodesOf(ctx context.Context, player string, limit int) ([]string, error) {
	// Each half reads only the start of its index.
	const rest = ` = $1 AND status <> 'closed' ORDER BY opened_ms DESC, code DESC LIMIT $2`
	return read(ctx, s.database, scanValue[string], `SELECT code FROM (
		SELECT * FROM (SELECT code, opened_ms FROM rooms WHERE player_o`+rest+`) AS o
		UNION SELECT * FROM (SELECT code, opened_ms FROM rooms WHERE player_x`+rest+`) AS x
	) AS both_sides ORDER BY opened_ms DESC, code DESC LIMIT $2`, player, limit)
}

// EveryRoomOf returns the codes of all the rooms in which a player has a seat, including closed
// rooms.
func (s RoomStore) EveryRoomOf(ctx context.Context, player string) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT code FROM rooms WHERE player_o = $1 UNION SELECT code FROM rooms WHERE player_x = $1`, player)
}

// PlaysInAny reports whether a player has a game in play in any of the given rooms. Only rooms that
// have changed after a time count.
func (s RoomStore) PlaysInAny(ctx context.Context, player string, codes []string, after time.Time) (bool, error) {
	if len(codes) == 0 {
		return false, nil
	}
	return first(read(ctx, s.database, scanValue[bool], `SELECT TRUE FROM rooms WHERE code IN (`+placeholders(3, len(codes))+`)
		AND $1 IN (player_o || '', player_x || '') AND status = 'playing' AND updated_ms > $2`,
		append([]any{player, after.UnixMilli()}, arguments(codes)...)...))
}
