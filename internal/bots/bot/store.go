package bot

import (
	"context"

	"tttd/room"
)

// Store is what the bots need of the database. Package store documents the methods.
type Store interface {
	BotRoomsHere(ctx context.Context) ([]room.Record, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
}
