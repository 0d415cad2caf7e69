package store

import (
	"context"
	"time"
)

// unplayedLifetime is how long a room in which nobody ever moved is kept after its last use.
const unplayedLifetime = 24 * time.Hour

// A tournament may be set up well before its evening.
const unstartedLifetime = 30 * 24 * time.Hour

// Expire deletes unplayed rooms and unstarted tournaments and, if retention is
// not zero, what has been over or idle for longer. A room in memory is kept.
func (s *Store) Expire(ctx context.Context, now time.Time, retention time.Duration) error {
	idle := `updated_ms < $1 AND NOT ` + s.inMemory
	for _, rule := range []struct {
		table, key, condition string
		age                   time.Duration
	}{
		{"rooms", "code", `NOT played AND created_ms < $1 AND ` + idle, unplayedLifetime},
		{"tournaments", "code", `status = 'open' AND updated_ms < $1`, unstartedLifetime},
		{"games", "id", `ended_ms < $1`, retention},
		{"rooms", "code", idle, retention},
		{"tournaments", "code", `status = 'finished' AND updated_ms < $1`, retention},
	} {
		if rule.age == 0 {
			continue
		}
		if err := s.deleteWhere(ctx, rule.table, rule.key, rule.condition, now.Add(-rule.age)); err != nil {
			return err
		}
	}
	return nil
}

// deleteWhere searches as a reader and deletes a few rows at a time, so that moves never wait long behind it.
func (s *Store) deleteWhere(ctx context.Context, table, key, condition string, cutoff time.Time) error {
	for {
		keys, err := collect(ctx, s.db, scanValue[any], `SELECT `+key+` FROM `+table+` WHERE `+condition+` LIMIT 200`, cutoff.UnixMilli())
		if err != nil || len(keys) == 0 {
			return err
		}
		_, err = s.exec(ctx, `DELETE FROM `+table+` WHERE `+condition+` AND `+key+` IN (`+placeholders(2, len(keys))+`)`,
			append([]any{cutoff.UnixMilli()}, keys...)...)
		if err != nil {
			return err
		}
	}
}
