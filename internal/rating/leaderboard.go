package rating

import (
	"cmp"
	"context"
	"math"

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

// A Change is what a game did to a rating, in whole points.
type Change struct {
	GameID string `json:"game_id"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

// ChangeIn returns what a room's newest game did to a player's rating, or nil.
func ChangeIn(ctx context.Context, db *store.Store, player, code string) (*Change, error) {
	step, err := db.LatestStepIn(ctx, player, code)
	if err != nil || step.Game == "" {
		return nil, err
	}
	return &Change{step.Game, int(math.Round(cmp.Or(step.Before, newcomer.rating))), int(math.Round(step.After))}, nil
}
