package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/internal/storage/hub"
)

// A SubscriptionStore keeps the browsers that have asked for Web Push.
type SubscriptionStore struct{ *database }

// A Subscription is one device's Web Push subscription. The store does not interpret Record, which
// has the endpoint and keys, or Told, which lists what must not be pushed again.
type Subscription struct{ Device, Player, Record, Told string }

// Subscribe stores a device's subscription, in place of any earlier one. Only the player's newest
// subscriptions are kept, up to most.
func (s SubscriptionStore) Subscribe(ctx context.Context, sub Subscription, most int) error {
	_, err := s.exec(ctx, `INSERT INTO subscriptions (device, player, record, told, created_ms) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (device) DO UPDATE SET player = $2, record = $3, told = $4, created_ms = $5`, sub.Device, sub.Player, sub.Record, sub.Told, time.Now().UnixMilli())
	if err != nil {
		return err
	}
	_, err = s.exec(ctx, `DELETE FROM subscriptions WHERE player = $1
		AND device NOT IN (SELECT device FROM subscriptions WHERE player = $1 ORDER BY created_ms DESC LIMIT $2)`, sub.Player, most)
	s.hub.Publish(hub.Event{Kind: hub.SubscriptionsChanged, Player: sub.Player})
	return err
}

// Unsubscribe deletes a device's subscription, if it has one.
func (s SubscriptionStore) Unsubscribe(ctx context.Context, device string) error {
	_, err := s.exec(ctx, `DELETE FROM subscriptions WHERE device = $1`, device)
	return err
}

// DropSubscription deletes a subscription, unless its device has subscribed afresh since sub was
// read.
func (s SubscriptionStore) DropSubscription(ctx context.Context, sub Subscription) error {
	_, err := s.exec(ctx, `DELETE FROM subscriptions WHERE device = $1 AND record = $2`, sub.Device, sub.Record)
	return err
}

// Subscribers returns every player who has a subscription.
func (s SubscriptionStore) Subscribers(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT DISTINCT player FROM subscriptions`)
}

// SubscriptionsOf returns the subscriptions of all a player's devices.
func (s SubscriptionStore) SubscriptionsOf(ctx context.Context, player string) ([]Subscription, error) {
	scan := func(rows *sql.Rows, sub *Subscription) error {
		return rows.Scan(&sub.Device, &sub.Player, &sub.Record, &sub.Told)
	}
	return read(ctx, s.database, scan, `SELECT device, player, record, told FROM subscriptions WHERE player = $1`, player)
}

// SetTold replaces a subscription's Told, the list of what must not be pushed again, by
// compare-and-swap. It reports false if Told has changed since sub was read, or if the subscription
// is gone.
func (s SubscriptionStore) SetTold(ctx context.Context, sub Subscription, told string) (bool, error) {
	return s.execReturning(ctx, []any{&told}, `UPDATE subscriptions SET told = $1 WHERE device = $2 AND told = $3 RETURNING told`, told, sub.Device, sub.Told)
}
