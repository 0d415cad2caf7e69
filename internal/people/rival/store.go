package rival

import (
	"context"

	"tttd/internal/storage/store"
	"tttd/room"
)

// Store is what rivals need of the database. Package store documents the methods.
type Store interface {
	Rivalry(ctx context.Context, player, rival string) (store.Rivalry, error)
	Rivalries(ctx context.Context, player string, hidden bool, before string, limit int) ([]store.Rivalry, error)
	SetHidden(ctx context.Context, player, rival string, hidden bool) error
	SetChallenge(ctx context.Context, r store.Rivalry, room string) (bool, error)
	Room(ctx context.Context, code string) (room.Record, error)
	CountDevices(ctx context.Context, player string) (int, error)
}
