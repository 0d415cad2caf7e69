package rating

import (
	"context"

	"tttd/internal/store"
	"tttd/protocol"
)

// CountGames applies every rated game that has not been counted, each as a rating period of its own.
func CountGames(ctx context.Context, db *store.Store) error {
	for {
		games, err := db.GamesToRate(ctx, 100)
		if err != nil || len(games) == 0 {
			return err
		}
		for _, game := range games {
			if err := count(ctx, db, game); err != nil {
				return err
			}
		}
	}
}

func count(ctx context.Context, db *store.Store, game protocol.Game) error {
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
	s, who := before.after(outcome{strengthOf(opponent), score}), game.Players.Of(mark)
	r.Player, r.Name, r.Variant = who.Player, who.Name, game.Variant
	r.Rating.Rating, r.Deviation, r.Volatility = s.rating, s.deviation, s.volatility
	return r
}

func strengthOf(r store.Rating) strength {
	if r.Games() == 0 {
		return newcomer
	}
	return strength{r.Rating.Rating, r.Deviation, r.Volatility}
}
