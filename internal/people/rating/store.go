package rating

import (
	"context"

	"tttd/internal/storage/store"
	"tttd/protocol"
)

// A Reader reads ratings from the database. Package store documents the methods.
type Reader interface {
	LatestRating(ctx context.Context, player string, variant protocol.Variant) (store.Rating, error)
	LatestChangeIn(ctx context.Context, player, code string) (store.RatingChange, error)
	BestRatings(ctx context.Context, variant protocol.Variant, limit int) ([]protocol.Rating, error)
	RecentRatings(ctx context.Context, variant protocol.Variant, since string) ([]protocol.Rating, error)
	LastRatedVariant(ctx context.Context) (protocol.Variant, error)
	MostRatedVariant(ctx context.Context, since string) (protocol.Variant, error)
}

// A Store is a [Reader] that also finds the games that are yet to be rated, and stores new ratings.
type Store interface {
	Reader
	GamesToRate(ctx context.Context, limit int) ([]protocol.Game, error)
	SkipGames(ctx context.Context, ids []string) error
	CountGame(ctx context.Context, game string, o, x store.Rating) error
}
