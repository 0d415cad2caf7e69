package rating

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"tttd/protocol"
)

// A rating is provisional until its deviation falls to sureBelowDeviation, or its player has had
// sureFromGames games. A deviation falls to 150 in about half a dozen games, but stays higher for
// somebody who wins them all.
const sureBelowDeviation, sureFromGames = 150, 10

func isProvisional(r protocol.Rating) bool {
	return r.Deviation > sureBelowDeviation && r.Wins+r.Draws+r.Losses < sureFromGames
}

// Leaderboard returns a variant's best players, with provisional ratings after the others. With no
// variant, it takes the variant of the newest rated game.
func Leaderboard(ctx context.Context, db Reader, variant protocol.Variant, limit int) (protocol.Leaderboard, error) {
	if variant == "" {
		newest, err := db.LastRatedVariant(ctx)
		if err != nil {
			return protocol.Leaderboard{}, err
		}
		variant = cmp.Or(newest, protocol.Classic)
	}
	players, err := db.BestRatings(ctx, variant, limit)
	return protocol.Leaderboard{Variant: variant, Players: MarkProvisional(players)}, err
}

// Recent returns a leaderboard of the rated games of a recent period: two points for a win, and one
// for a draw. With no variant, it takes the variant that was played most in that period.
func Recent(ctx context.Context, db Reader, variant protocol.Variant, within time.Duration, limit int) (protocol.Leaderboard, error) {
	// A game's id starts with the time at which it began.
	ms := time.Now().Add(-within).UnixMilli()
	since := fmt.Sprintf("%08x-%04x-0000-0000-000000000000", ms>>16, ms&0xffff)
	if variant == "" {
		most, err := db.MostRatedVariant(ctx, since)
		if err != nil {
			return protocol.Leaderboard{}, err
		}
		variant = cmp.Or(most, protocol.Classic)
	}
	players, err := db.RecentRatings(ctx, variant, since)
	slices.SortFunc(players, func(a, b protocol.Rating) int {
		return cmp.Or(2*b.Wins+b.Draws-2*a.Wins-a.Draws, a.Losses-b.Losses, cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.Player, b.Player))
	})
	return protocol.Leaderboard{Variant: variant, Players: players[:min(limit, len(players))]}, err
}

// MarkProvisional sets Provisional on each rating, in place, and returns the same slice.
func MarkProvisional(ratings []protocol.Rating) []protocol.Rating {
	for i := range ratings {
		ratings[i].Provisional = isProvisional(ratings[i])
	}
	return ratings
}

// Of returns a player's rating in a variant, or a newcomer's rating if they have none.
func Of(ctx context.Context, db Reader, player string, variant protocol.Variant) (float64, error) {
	latest, err := db.LatestRating(ctx, player, variant)
	return strengthOf(latest).rating, err
}

// A Change is what a game did to a rating, in whole points.
type Change struct {
	GameID string `json:"game_id"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}

// ChangeIn returns what a room's newest game did to a player's rating, or nil.
func ChangeIn(ctx context.Context, db Reader, player, code string) (*Change, error) {
	step, err := db.LatestChangeIn(ctx, player, code)
	if err != nil || step.Game == "" {
		return nil, err
	}
	return &Change{step.Game, int(math.Round(cmp.Or(step.Before, newcomer.rating))), int(math.Round(step.After))}, nil
}
