package store

import (
	"context"
	"database/sql"
	"time"
)

// A NodeStore keeps the leases of a cluster's servers, and passes notifications between those
// servers. A node owns its rooms only while its lease lasts. NodeStore needs PostgreSQL.
type NodeStore struct{ *database }

// A Node is a server with a live lease.
type Node struct {
	ID, Address string
	// LeaseLeft is the time until the lease ends, by the database's clock.
	LeaseLeft time.Duration
}

// Self returns this process's node id.
func (s NodeStore) Self() string { return s.node }

// TakeLease starts this node's lease, or starts it again after a lapse. It also deletes the lapsed
// leases of other nodes.
func (s NodeStore) TakeLease(ctx context.Context, address string, length time.Duration) error {
	_, err := s.exec(ctx, `WITH forgotten AS (DELETE FROM nodes WHERE id <> $1 AND lease_end_ms < `+databaseNow+`)
		INSERT INTO nodes (id, address, lease_end_ms) VALUES ($1, $2, `+databaseNow+` + $3)
		ON CONFLICT (id) DO UPDATE SET lease_end_ms = excluded.lease_end_ms`, s.node, address, length.Milliseconds())
	return err
}

// RenewLease extends this node's lease. It reports false if the lease has lapsed or has under a
// second left, as another node may then think that it has lapsed.
func (s NodeStore) RenewLease(ctx context.Context, length time.Duration) (bool, error) {
	return s.exec(ctx, `UPDATE nodes SET lease_end_ms = `+databaseNow+` + $2 WHERE id = $1 AND lease_end_ms > `+databaseNow+` + 1000`,
		s.node, length.Milliseconds())
}

// EndLease ends this node's lease, so that other nodes can claim its rooms.
func (s NodeStore) EndLease(ctx context.Context) error {
	_, err := s.exec(ctx, `DELETE FROM nodes WHERE id = $1`, s.node)
	return err
}

// EndLeaseOf ends another node's lease, so that its rooms can be claimed. It does nothing if the
// lease has more than node.LeaseLeft to run, which means that the node has renewed it.
func (s NodeStore) EndLeaseOf(ctx context.Context, node Node) error {
	_, err := s.exec(ctx, `DELETE FROM nodes WHERE id = $1 AND lease_end_ms <= `+databaseNow+` + $2`, node.ID, node.LeaseLeft.Milliseconds())
	return err
}

// Nodes returns the live nodes, oldest first.
func (s NodeStore) Nodes(ctx context.Context) ([]Node, error) {
	scan := func(rows *sql.Rows, n *Node) error {
		var leftMS int64
		err := rows.Scan(&n.ID, &n.Address, &leftMS)
		n.LeaseLeft = time.Duration(leftMS) * time.Millisecond
		return err
	}
	return read(ctx, s.database, scan, `SELECT id, address, lease_end_ms - `+databaseNow+` FROM nodes
		WHERE lease_end_ms > `+databaseNow+` ORDER BY id`)
}

// Owner returns the id of the live node that has a room in memory, or "".
func (s NodeStore) Owner(ctx context.Context, code string) (string, error) {
	return first(read(ctx, s.database, scanValue[string], `SELECT nodes.id FROM rooms JOIN nodes ON nodes.id = rooms.owner
		WHERE rooms.code = $1 AND nodes.lease_end_ms > `+databaseNow, code))
}
