package host

import (
	"context"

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
	RoomsInUse(ctx context.Context, limit int) ([]room.Record, error)
}
