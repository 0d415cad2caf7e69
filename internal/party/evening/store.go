package evening

import (
	"context"

	"tttd/internal/storage/store"
	"tttd/room"
)

// Store is what evenings need of the database. Package store documents the methods.
type Store interface {
	CreateEvening(ctx context.Context, e store.EveningRow) (bool, error)
	SaveEvening(ctx context.Context, e store.EveningRow) (bool, error)
	DeleteEvening(ctx context.Context, code string) error
	EveningWith(ctx context.Context, tournament string) (store.EveningRow, error)
	EveningWithRoom(ctx context.Context, room string) (store.EveningRow, error)
	EveningsOf(ctx context.Context, player string, limit int) ([]store.EveningRow, error)
	LatestEvening(ctx context.Context) (store.EveningRow, error)
	PendingEvenings(ctx context.Context) ([]store.EveningRow, error)
	Seasons(ctx context.Context) ([]store.Season, error)
	UncountedEvenings(ctx context.Context) ([]store.UncountedEvening, error)
	CountEvening(ctx context.Context, e store.UncountedEvening, season int, points map[string]int) error
	Picks(ctx context.Context, tournament string, from int) ([]store.Pick, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	DeleteRooms(ctx context.Context, codes []string) error
	ReportUnreadable(what, key string, err error)
}
