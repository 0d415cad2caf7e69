package host

import (
	"context"
	"time"

	"tttd/room"
)

// A SettingsReader is all that [ReadSettings] needs of the database.
type SettingsReader interface {
	Settings(ctx context.Context, names ...string) (map[string]string, error)
}

// Store is what a [Host] needs of the database. Package store documents the methods.
type Store interface {
	SettingsReader
	SetSetting(ctx context.Context, name, value string) error
	AddLinkCode(ctx context.Context, player, hash string, expires time.Time) error
	TakeLinkCode(ctx context.Context, hash string, now time.Time) (player string, err error)
	RoomsInUse(ctx context.Context, limit int) ([]room.Record, error)
}
