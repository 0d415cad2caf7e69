package api

import (
	"context"
	"io"

	"tttd/internal/people/rating"
	"tttd/protocol"
	"tttd/room"
)

// Store is the part of the database that handlers use directly. Package store documents the
// methods.
type Store interface {
	Room(ctx context.Context, code string) (room.Record, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	ListedRooms(ctx context.Context, after string, size int) (records []room.Record, next string, err error)
	Game(ctx context.Context, id string) (protocol.Game, error)
	GamesOfRoom(ctx context.Context, code string, before, limit int) ([]protocol.Game, error)
	EndedGamesOf(ctx context.Context, player, before string, limit int) ([]protocol.Game, error)
	GamesTogether(ctx context.Context, player, rival, before string, limit int) ([]protocol.Game, error)
	RatedGamesOf(ctx context.Context, player, before string, limit int) ([]protocol.Game, error)
	RatingsOf(ctx context.Context, player string) ([]protocol.Rating, error)
	CountDevices(ctx context.Context, player string) (int, error)
	HasRecoveryCode(ctx context.Context, player string) (bool, error)
	Unsubscribe(ctx context.Context, device string) error
	WithBackup(ctx context.Context, use func(backup io.Reader) error) error
	Ready(ctx context.Context) error
	rating.Reader
}
