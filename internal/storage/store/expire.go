package store

import (
	"context"
	"time"

	"tttd/internal/storage/hub"
)

const rowsDeletedAtOnce = 200

// Lifetimes say how long [Store.Expire] keeps each kind of row after its last use. Zero means for
// ever.
type Lifetimes struct {
	EmptyGames, UnplayedRooms, UnstartedTournaments, DeletedTournaments time.Duration
	// UnusedPlayers is for a player's row that nothing else refers to. ExpiredCodes counts from a
	// link code's or a claim's expiry.
	UnusedPlayers, ExpiredCodes time.Duration
	// UnseenResults is how long a finished room still counts as an [OpenRoom], waiting for a player
	// who has not come back to see the result.
	UnseenResults time.Duration
	// History is the lifetime of ended games and of rooms, even those that were played, and of
	// finished tournaments. A rivalry expires with its last game.
	History time.Duration
}

// andUnreferenced is the SQL condition that a row of players has no game, seat, rating, entry,
// code, device, rival, subscription, pick, progress or place in a season.
const andUnreferenced = ` AND NOT EXISTS (SELECT 1 FROM games WHERE player_o = players.id) AND NOT EXISTS (SELECT 1 FROM games WHERE player_x = players.id)
	AND NOT EXISTS (SELECT 1 FROM rooms WHERE player_o = players.id) AND NOT EXISTS (SELECT 1 FROM rooms WHERE player_x = players.id)
	AND NOT EXISTS (SELECT 1 FROM rating_history WHERE player = players.id) AND NOT EXISTS (SELECT 1 FROM entries WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM codes WHERE player = players.id) AND NOT EXISTS (SELECT 1 FROM devices WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM rivals WHERE player = players.id) AND NOT EXISTS (SELECT 1 FROM subscriptions WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM season_totals WHERE player = players.id) AND NOT EXISTS (SELECT 1 FROM picks WHERE player = players.id)
	AND NOT EXISTS (SELECT 1 FROM achievements WHERE player = players.id) AND NOT EXISTS (SELECT 1 FROM puzzle_days WHERE player = players.id)`

// Expire deletes the rows that have outlived their lifetimes. It keeps every room that is in
// memory, and the room and tournament of every match that may have a game in play.
func (s *Store) Expire(ctx context.Context, now time.Time, keep Lifetimes) error {
	const (
		noOpenRoom  = ` AND code NOT IN (SELECT tournament FROM matches WHERE open_room IS NOT NULL)`
		noOpenMatch = ` AND code NOT IN (SELECT open_room FROM matches WHERE open_room IS NOT NULL)`
	)
	hasExpired := false
	defer func() {
		if hasExpired { // any list may have had such a row
			s.hub.Publish(hub.Event{Kind: hub.Sweep})
		}
	}()
	idle := `updated_ms < $1 AND NOT ` + s.inMemory + noOpenMatch
	for _, rule := range []struct {
		table, key, condition string
		age                   time.Duration
	}{
		// A room's current game stays, as it is still on the board.
		{"games", "id", `is_empty AND ended_ms < $1 AND id <> (SELECT game_id FROM rooms WHERE code = games.room)`, keep.EmptyGames},
		{"rooms", "code", `NOT played AND created_ms < $1 AND ` + idle, keep.UnplayedRooms},
		{"tournaments", "code", `status = 'open' AND updated_ms < $1`, keep.UnstartedTournaments},
		{"tournaments", "code", `status IN ('deleted', 'draft') AND updated_ms < $1` + noOpenRoom, keep.DeletedTournaments},
		{"games", "id", `ended_ms < $1`, keep.History},
		{"rooms", "code", idle, keep.History},
		{"tournaments", "code", `status = 'finished' AND updated_ms < $1` + noOpenRoom, keep.History},
		{"evenings", "code", `updated_ms < $1 AND code NOT IN (SELECT code FROM tournaments)`, keep.DeletedTournaments},
		{"rivals", "player", `NOT EXISTS (SELECT 1 FROM games WHERE id = rivals.last_game AND ended_ms >= $1)`, keep.History},
		{"codes", "hash", `expires_ms < $1`, keep.ExpiredCodes},
		{"claims", "device", `expires_ms < $1`, keep.ExpiredCodes},
		{"players", "id", `changed_ms < $1 AND NOT (removed OR unspread OR given_name <> '')` + andUnreferenced, keep.UnusedPlayers},
	} {
		if rule.age == 0 {
			continue
		}
		deleted, err := s.deleteWhere(ctx, rule.table, rule.key, rule.condition, now.Add(-rule.age))
		if hasExpired = hasExpired || deleted; err != nil {
			return err
		}
	}
	if keep.UnseenResults == 0 {
		return nil
	}
	closed, err := s.expireResults(ctx, now.Add(-keep.UnseenResults))
	hasExpired = hasExpired || closed
	return err
}

// deleteWhere deletes the rows that meet a condition, in which $1 is the cutoff. It searches on a
// reading connection and deletes a few rows at a time, so that moves never wait long.
func (s *Store) deleteWhere(ctx context.Context, table, key, condition string, cutoff time.Time) (deleted bool, err error) {
	for {
		keys, err := read(ctx, s.database, scanValue[any], `SELECT `+key+` FROM `+table+` WHERE `+condition+` LIMIT $2`, cutoff.UnixMilli(), rowsDeletedAtOnce)
		if err != nil || len(keys) == 0 {
			return deleted, err
		}
		_, err = s.exec(ctx, `DELETE FROM `+table+` WHERE `+condition+` AND `+key+` IN (`+placeholders(2, len(keys))+`)`,
			append([]any{cutoff.UnixMilli()}, keys...)...)
		if err != nil {
			return deleted, err
		}
		deleted = true
	}
}

// DeleteRooms deletes rooms and their games. It uses one statement, so pass only a few codes.
func (s RoomStore) DeleteRooms(ctx context.Context, codes []string) error {
	return s.deleteRoomsWhere(ctx, codes, `TRUE`)
}

// DeleteBotOnlyRooms is like [RoomStore.DeleteRooms], but deletes only the rooms in which no
// person has a seat or an ended game, such as rooms with two built-in bots.
func (s RoomStore) DeleteBotOnlyRooms(ctx context.Context, codes []string) error {
	return s.deleteRoomsWhere(ctx, codes, `coalesce(player_o, player_x) IS NULL
		AND NOT EXISTS (SELECT 1 FROM games WHERE room = rooms.code AND coalesce(games.player_o, games.player_x) IS NOT NULL)`)
}

func (s RoomStore) deleteRoomsWhere(ctx context.Context, codes []string, condition string) error {
	if len(codes) == 0 {
		return nil
	}
	_, err := s.exec(ctx, `DELETE FROM rooms WHERE code IN (`+placeholders(1, len(codes))+`) AND `+condition, arguments(codes)...)
	return err
}
