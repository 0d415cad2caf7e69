package cluster

import (
	"context"
	"time"

	"tttd/internal/storage/store"
)

// Store is what a node needs of the database. Package store documents the methods.
type Store interface {
	Self() string
	TakeLease(ctx context.Context, address string, length time.Duration) error
	RenewLease(ctx context.Context, length time.Duration) (bool, error)
	EndLease(ctx context.Context) error
	EndLeaseOf(ctx context.Context, node store.Node) error
	Nodes(ctx context.Context) ([]store.Node, error)
	Owner(ctx context.Context, code string) (string, error)
	Notify(ctx context.Context, text string) error
	Listen(ctx context.Context, onListening func(), onText func(string)) error
	SettingOr(ctx context.Context, name, value string) (string, error)
}
