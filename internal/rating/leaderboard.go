package rating

import (
	"cmp"
	"context"

	"tttd/internal/store"
	"tttd/protocol"
)

// Leaderboard returns a variant's best players. With no variant, it takes that of the newest rated game.
func Leaderboard(ctx context.Context, db *store.Store, variant protocol.Variant, limit int) (protocol.Leaderboard, error) {
	if variant == "" {
		newest, err := db.LastRatedVariant(ctx)
		if err != nil {
			return protocol.Leaderboard{}, err
		}
		variant = cmp.Or(newest, protocol.Classic)
	}
	players, err := db.BestRatings(ctx, variant, limit)
	return protocol.Leaderboard{Variant: variant, Players: players}, err
}
