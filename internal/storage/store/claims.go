package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/internal/storage/hub"
)

// A Claim is a device's request to be taken for an earlier guest, which waits for the host.
type Claim struct {
	// ID is new for each request, so that the host confirms only the request that they saw.
	ID     string
	Device string
	// Asker is the player that the device is now, and Player the one that it asks to become.
	Asker, Player string
	Declined      bool
}

// SetClaim stores a claim, in place of any earlier claim of its device.
func (s PlayerStore) SetClaim(ctx context.Context, c Claim, expires time.Time) error {
	defer s.hub.Publish(hub.Event{Kind: hub.ClaimsChanged})
	_, err := s.exec(ctx, `INSERT INTO claims (device, id, asker, player, declined, expires_ms) VALUES ($1, $2, $3, $4, FALSE, $5)
		ON CONFLICT (device) DO UPDATE SET id = $2, asker = $3, player = $4, declined = FALSE, expires_ms = $5`,
		c.Device, c.ID, c.Asker, c.Player, expires.UnixMilli())
	return err
}

// Claims returns the claims that have not expired, oldest first.
func (s PlayerStore) Claims(ctx context.Context) ([]Claim, error) {
	scan := func(rows *sql.Rows, c *Claim) error {
		return rows.Scan(&c.ID, &c.Device, &c.Asker, &c.Player, &c.Declined)
	}
	return read(ctx, s.database, scan, `SELECT id, device, asker, player, declined FROM claims WHERE expires_ms > $1 ORDER BY expires_ms, id`, time.Now().UnixMilli())
}

// TakeClaim deletes a claim that waits, and returns it. It returns the zero Claim if there is none.
func (s PlayerStore) TakeClaim(ctx context.Context, id string) (c Claim, err error) {
	defer s.hub.Publish(hub.Event{Kind: hub.ClaimsChanged})
	_, err = s.execReturning(ctx, []any{&c.ID, &c.Device, &c.Asker, &c.Player},
		`DELETE FROM claims WHERE id = $1 AND NOT declined AND expires_ms > $2 RETURNING id, device, asker, player`, id, time.Now().UnixMilli())
	return c, err
}

// DeclineClaim marks a claim as declined. It is kept until it expires, so that its device can be
// told.
func (s PlayerStore) DeclineClaim(ctx context.Context, id string) error {
	defer s.hub.Publish(hub.Event{Kind: hub.ClaimsChanged})
	_, err := s.exec(ctx, `UPDATE claims SET declined = TRUE WHERE id = $1`, id)
	return err
}

// DeleteClaim deletes a device's claim, if it has one.
func (s PlayerStore) DeleteClaim(ctx context.Context, device string) error {
	defer s.hub.Publish(hub.Event{Kind: hub.ClaimsChanged})
	_, err := s.exec(ctx, `DELETE FROM claims WHERE device = $1`, device)
	return err
}
