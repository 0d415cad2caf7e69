package store

import (
	"context"
	"database/sql"
	"time"
)

// These methods are for a cluster, and so for PostgreSQL.

// A Node is a server with a live lease.
type Node struct{ ID, Address string }

// Self returns this process's node id.
func (s *Store) Self() string { return s.node }

// TakeLease starts this node's lease, or starts it again after it has lapsed.
func (s *Store) TakeLease(ctx context.Context, address string, length time.Duration) error {
	_, err := s.exec(ctx, `WITH forgotten AS (DELETE FROM nodes WHERE id <> $1 AND expires_ms < `+databaseNow+`)
		INSERT INTO nodes (id, address, expires_ms) VALUES ($1, $2, `+databaseNow+` + $3)
		ON CONFLICT (id) DO UPDATE SET expires_ms = excluded.expires_ms`, s.node, address, length.Milliseconds())
	return err
}

// RenewLease reports false if the lease has lapsed, or so nearly that another node may think it has.
func (s *Store) RenewLease(ctx context.Context, length time.Duration) (bool, error) {
	return s.exec(ctx, `UPDATE nodes SET expires_ms = `+databaseNow+` + $2 WHERE id = $1 AND expires_ms > `+databaseNow+` + 1000`,
		s.node, length.Milliseconds())
}

// EndLease frees whatever this node still owns.
func (s *Store) EndLease(ctx context.Context) error {
	_, err := s.exec(ctx, `DELETE FROM nodes WHERE id = $1`, s.node)
	return err
}

func scanNode(rows *sql.Rows, n *Node) error { return rows.Scan(&n.ID, &n.Address) }

// Nodes returns the live nodes, oldest first.
func (s *Store) Nodes(ctx context.Context) ([]Node, error) {
	return collect(ctx, s.db, scanNode, `SELECT id, address FROM nodes WHERE expires_ms > `+databaseNow+` ORDER BY id`)
}

// Owner returns the live node that has a room, or the zero node.
func (s *Store) Owner(ctx context.Context, code string) (Node, error) {
	return first(collect(ctx, s.db, scanNode, `SELECT nodes.id, nodes.address FROM rooms JOIN nodes ON nodes.id = rooms.owner
		WHERE rooms.code = $1 AND nodes.expires_ms > `+databaseNow, code))
}
