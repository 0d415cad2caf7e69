package store

import (
	"context"
	"database/sql"

	"tttd/protocol"
)

// Moderation is what the host has decided about a player. The zero value is nothing.
type Moderation struct {
	// Name, if set, replaces the player's own.
	Name    string
	Removed bool
}

// Moderation returns what the host has decided about a player.
func (s *Store) Moderation(ctx context.Context, player string) (Moderation, error) {
	return first(collect(ctx, s.db, func(rows *sql.Rows, m *Moderation) error { return rows.Scan(&m.Name, &m.Removed) },
		`SELECT name, removed FROM moderation WHERE player = $1`, player))
}

// Moderate stores the fields of a change that are set.
func (s *Store) Moderate(ctx context.Context, player string, change protocol.PlayerChange) error {
	_, err := s.exec(ctx, `INSERT INTO moderation (player, name, removed) VALUES ($1, coalesce($2, ''), coalesce($3, FALSE))
		ON CONFLICT (player) DO UPDATE SET name = coalesce($2, moderation.name), removed = coalesce($3, moderation.removed)`,
		player, change.Name, change.Removed)
	return err
}

// RemovedPlayers returns those whom the host has removed. A name is set only if the host gave it.
func (s *Store) RemovedPlayers(ctx context.Context) ([]protocol.Player, error) {
	return collect(ctx, s.db, func(rows *sql.Rows, p *protocol.Player) error { return rows.Scan(&p.Player, &p.Name) },
		`SELECT player, name FROM moderation WHERE removed ORDER BY player`)
}
