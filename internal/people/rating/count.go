package rating

import (
	"context"
	"time"

	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
)

// Follow updates the players' ratings after each rated game, until the context ends.
func Follow(ctx context.Context, events *hub.Hub, db Store) {
	events.Follow(ctx, "count rated games", hub.All(hub.RatedGameEnded), func(ctx context.Context, _ hub.Events) (time.Duration, error) {
		return hub.Never, countGames(ctx, db)
	})
}

// countGames updates the ratings for every rated game that has not been counted. Each game is a
// Glicko-2 rating period of its own.
func countGames(ctx context.Context, db Store) error {
	for {
		games, err := db.GamesToRate(ctx, 100)
		if err != nil || len(games) == 0 {
			return err
		}
		var skipped []string
		for _, game := range games {
			if !counts(game) {
				skipped = append(skipped, game.GameID)
			} else if err := count(ctx, db, game); err != nil {
				return err
			}
		}
		if err := db.SkipGames(ctx, skipped); err != nil {
			return err
		}
	}
}

// counts reports whether a game changes ratings. A game in which a side never moved says nothing of
// the players' strength.
func counts(game protocol.Game) bool {
	if !game.Rated || game.Result == nil || len(game.Moves)-game.StartPly < 2 {
		return false
	}
	byPlay := game.Result.Reason != protocol.ReasonSettled && game.Result.Reason != protocol.ReasonRemoved
	return byPlay && canBeRated(game.Players.O) && canBeRated(game.Players.X)
}

func canBeRated(who *protocol.Player) bool {
	return who != nil && who.Bot == "" && !who.Program && !protocol.IsStandIn(who.Player)
}

func count(ctx context.Context, db Store, game protocol.Game) error {
	o, err := db.LatestRating(ctx, game.Players.O.Player, game.Variant)
	if err != nil {
		return err
	}
	x, err := db.LatestRating(ctx, game.Players.X.Player, game.Variant)
	if err != nil {
		return err
	}
	return db.CountGame(ctx, game.GameID, next(o, x, game, protocol.O), next(x, o, game, protocol.X))
}

// next returns the new rating of the player who played mark in a game, from their rating r and
// their opponent's before that game.
func next(r, opponent store.Rating, game protocol.Game, mark protocol.Mark) store.Rating {
	before, score := strengthOf(r), 0.0
	switch game.Result.Winner {
	case mark:
		score, r.Wins = 1, r.Wins+1
	case "":
		score, r.Draws = 0.5, r.Draws+1
	default:
		r.Losses++
	}
	s := before.after(outcome{strengthOf(opponent), score})
	r.Player, r.Variant = game.Players.Of(mark).Player, game.Variant
	r.Rating.Rating, r.Deviation, r.Volatility = s.rating, s.deviation, s.volatility
	r.Provisional = isProvisional(r.Rating)
	return r
}

func strengthOf(r store.Rating) strength {
	if r.Games() == 0 {
		return newcomer
	}
	return strength{r.Rating.Rating, r.Deviation, r.Volatility}
}
