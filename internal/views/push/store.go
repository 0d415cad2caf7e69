package push

import (
	"context"
	"time"

	"tttd/internal/storage/store"
)

// Store is what pushes need of the database. Package store documents the methods.
type Store interface {
	Subscribe(ctx context.Context, sub store.Subscription, most int) error
	DropSubscription(ctx context.Context, sub store.Subscription) error
	SubscriptionsOf(ctx context.Context, player string) ([]store.Subscription, error)
	Subscribers(ctx context.Context) ([]string, error)
	SubscribersWithChanges(ctx context.Context, since time.Time) ([]string, error)
	SetTold(ctx context.Context, sub store.Subscription, told string) (bool, error)
	Settings(ctx context.Context, names ...string) (map[string]string, error)
	SettingOr(ctx context.Context, name, value string) (string, error)
}
