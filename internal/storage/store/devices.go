package store

import (
	"context"
	"errors"
	"time"

	"tttd/internal/storage/hub"
)

// ErrSignedOut says that a device has been signed out, and so belongs to no player.
var ErrSignedOut = errors.New("the device is signed out")

// selectOwner finds a device's player and that player's row in one statement, as most joins to a
// room run it.
const selectOwner = `SELECT coalesce(d.player, $1), coalesce(p.name, ''), coalesce(p.given_name, ''), coalesce(p.removed, FALSE),
	coalesce(p.erased, FALSE), coalesce(p.stand_in, ''), coalesce(p.version, 0), coalesce(p.face, 0), coalesce(p.named_ms, 0)
	FROM (SELECT 1) AS one LEFT JOIN devices d ON d.device = $1 LEFT JOIN players p ON p.id = coalesce(d.player, $1)`

// OwnerOf returns the player whom a device is signed in as: the player that
// [PlayerStore.MoveDevice] last gave it, or else the player with the device's own id. It fails with
// [ErrSignedOut].
func (s PlayerStore) OwnerOf(ctx context.Context, device string) (Player, error) {
	owner, err := first(read(ctx, s.database, scanPlayer, selectOwner, device))
	if err == nil && owner.ID == "" {
		return Player{}, ErrSignedOut
	}
	return owner, err
}

// CountDevices returns how many devices are signed in as a player.
func (s PlayerStore) CountDevices(ctx context.Context, player string) (int, error) {
	return first(read(ctx, s.database, scanValue[int], `SELECT 1 - (SELECT count(*) FROM devices WHERE device = $1)
		+ (SELECT count(*) FROM devices WHERE player = $1)`, player))
}

// MoveDevice signs a device in as the player to, in place of the player from. It also drops the
// device's push subscription, and any claim of the device's to be somebody else.
func (s PlayerStore) MoveDevice(ctx context.Context, device, from, to string) error {
	_, err := s.exec(ctx, `INSERT INTO devices (device, player) VALUES ($1, $2)
		ON CONFLICT (device) DO UPDATE SET player = excluded.player`, device, to)
	if err != nil {
		return err
	}
	return errors.Join(SubscriptionStore(s).Unsubscribe(ctx, device), s.DeleteClaim(ctx, device), s.TouchPlayer(ctx, from), s.TouchPlayer(ctx, to))
}

// SignOutOthers signs out all of a player's devices except kept. It deletes the push subscriptions
// of those devices, and all the player's link and recovery codes.
func (s PlayerStore) SignOutOthers(ctx context.Context, player, kept string) error {
	if err := s.deleteCodes(ctx, player); err != nil {
		return err
	}
	if _, err := s.exec(ctx, `DELETE FROM subscriptions WHERE player = $1 AND device <> $2`, player, kept); err != nil {
		return err
	}
	// The first device has the player's own id, and needs a row to be signed out.
	_, err := s.exec(ctx, `INSERT INTO devices (device, player) VALUES ($1, $1) ON CONFLICT DO NOTHING`, player)
	if err != nil {
		return err
	}
	if _, err := s.exec(ctx, `UPDATE devices SET player = '' WHERE player = $1 AND device <> $2`, player, kept); err != nil {
		return err
	}
	return s.TouchPlayer(ctx, player)
}

// AddLinkCode stores the hash of a link code, with which one more device can sign in as the player
// before the code expires.
func (s PlayerStore) AddLinkCode(ctx context.Context, player, hash string, expires time.Time) error {
	_, err := s.exec(ctx, `INSERT INTO codes (hash, player, expires_ms) VALUES ($1, $2, $3)`, hash, player, expires.UnixMilli())
	return err
}

// TakeLinkCode deletes a link code, and returns the id of its player. It returns "" if the code is
// unknown, used or expired.
func (s PlayerStore) TakeLinkCode(ctx context.Context, hash string, now time.Time) (player string, err error) {
	_, err = s.execReturning(ctx, []any{&player}, `DELETE FROM codes WHERE hash = $1 AND expires_ms > $2 RETURNING player`, hash, now.UnixMilli())
	return player, err
}

// SetRecoveryCode stores the hash of a player's recovery code, in place of any earlier code. A
// recovery code does not expire.
func (s PlayerStore) SetRecoveryCode(ctx context.Context, player, hash string) error {
	_, err := s.exec(ctx, `INSERT INTO codes (hash, player) VALUES ($1, $2)
		ON CONFLICT (player) WHERE expires_ms IS NULL DO UPDATE SET hash = excluded.hash`, hash, player)
	s.hub.Publish(hub.Event{Kind: hub.NewsForPlayer, Player: player})
	return err
}

// RecoveryCodeOwner returns the id of the player whose recovery code has a hash, or "".
func (s PlayerStore) RecoveryCodeOwner(ctx context.Context, hash string) (string, error) {
	return first(read(ctx, s.database, scanValue[string], `SELECT player FROM codes WHERE hash = $1 AND expires_ms IS NULL`, hash))
}

// HasRecoveryCode reports whether a player has a recovery code.
func (s PlayerStore) HasRecoveryCode(ctx context.Context, player string) (bool, error) {
	return first(read(ctx, s.database, scanValue[bool], `SELECT TRUE FROM codes WHERE player = $1 AND expires_ms IS NULL`, player))
}

func (s PlayerStore) deleteCodes(ctx context.Context, player string) error {
	_, err := s.exec(ctx, `DELETE FROM codes WHERE player = $1`, player)
	return err
}
