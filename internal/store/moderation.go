package store

import (
	"context"
	"database/sql"

	"tttd/internal/hub"
	"tttd/protocol"
)

// Moderation is what the host has decided about a player.
type Moderation struct {
	Player string
	// Name, if set, replaces the player's own.
	Name    string
	Removed bool
}

// Moderations returns all that the host has decided about players.
func (s *Store) Moderations(ctx context.Context) ([]Moderation, error) {
	return collect(ctx, s.db, func(rows *sql.Rows, m *Moderation) error { return rows.Scan(&m.Player, &m.Name, &m.Removed) },
		`SELECT player, name, removed FROM moderation WHERE removed OR name <> ''`)
}

// ModerationAndSetting reads both in one round trip. Either is its zero value if nothing has been decided.
func (s *Store) ModerationAndSetting(ctx context.Context, player, name string) (m Moderation, value string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(m.player, ''), coalesce(m.name, ''), coalesce(m.removed, FALSE),
			coalesce((SELECT value FROM settings WHERE name = $2), '')
		FROM (SELECT 1) AS one LEFT JOIN moderation m ON m.player = $1 AND (m.removed OR m.name <> '')`,
		player, name).Scan(&m.Player, &m.Name, &m.Removed, &value)
	return m, value, err
}

// Moderate stores the fields of a change that are set.
func (s *Store) Moderate(ctx context.Context, player string, change protocol.PlayerChange) error {
	_, err := s.exec(ctx, `INSERT INTO moderation (player, name, removed) VALUES ($1, coalesce($2, ''), coalesce($3, FALSE))
		ON CONFLICT (player) DO UPDATE SET name = coalesce($2, moderation.name), removed = coalesce($3, moderation.removed)`,
		player, change.Name, change.Removed)
	s.hub.Publish(hub.Hint{Kind: hub.HostDecided})
	return err
}
