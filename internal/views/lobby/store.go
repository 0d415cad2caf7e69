package lobby

import (
	"context"
	"time"

	"tttd/internal/party/host"
	"tttd/internal/people/rating"
	"tttd/internal/storage/store"
	"tttd/room"
)

// Store is what the lobby needs of the database. Package store documents the methods.
type Store interface {
	Room(ctx context.Context, code string) (room.Record, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	LobbyRooms(ctx context.Context, limit int) ([]room.Record, error)
	RoomCodesOf(ctx context.Context, player string, limit int) ([]string, error)
	PlaysInAny(ctx context.Context, player string, codes []string, after time.Time) (bool, error)
	ReportUnreadable(what, key string, err error)
	queueStore
	host.SettingsReader
	rating.Reader
}

// queueStore is the part of [Store] that keeps the queue for quick match.
type queueStore interface {
	WaitingFor(ctx context.Context, kind string) (store.Waiting, error)
	Enqueue(ctx context.Context, kind, code string) (bool, error)
	Dequeue(ctx context.Context, w store.Waiting) error
	SetLastQuickMatch(ctx context.Context, player, kind, code string) error
	UnstartedQuickRoom(ctx context.Context, player string) (room.Record, error)
	WaitingRoomsInUse(ctx context.Context, mode string) ([]room.Record, error)
}
