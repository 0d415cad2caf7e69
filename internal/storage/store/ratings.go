package store

import (
	"context"
	"database/sql"
	"slices"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A RatingStore keeps every change of each player's rating in each variant.
type RatingStore struct{ *database }

// A Rating is a player's rating in one variant, with the volatility that is needed to compute the
// next rating.
type Rating struct {
	protocol.Rating
	Volatility float64
}

// Games counts the rated games behind the rating.
func (r Rating) Games() int { return r.Wins + r.Draws + r.Losses }

const (
	ratingColumns = `SELECT h.player, h.variant, h.rating, h.deviation, h.volatility,
		h.wins, h.draws, h.games - h.wins - h.draws `
	withPlayer = ` LEFT JOIN players p ON p.id = h.player `
	// selectRatings selects the current ratings of players who are neither removed nor erased. A
	// left join keeps SQLite from starting with rating_history, which has a row for each of a
	// player's rated games.
	selectRatings = ratingColumns + `FROM ratings r
		LEFT JOIN rating_history h ON h.player = r.player AND h.variant = r.variant AND h.games = r.games` + withPlayer +
		`WHERE NOT coalesce(p.removed OR p.erased, FALSE) `
)

func scanRating(rows *sql.Rows, r *Rating) error {
	return rows.Scan(&r.Player, &r.Variant, &r.Rating.Rating, &r.Deviation, &r.Volatility, &r.Wins, &r.Draws, &r.Losses)
}

func scanPublicRating(rows *sql.Rows, public *protocol.Rating) error {
	var r Rating
	err := scanRating(rows, &r)
	*public = r.Rating
	return err
}

// GamesToRate returns the ended games of rated rooms that have been neither counted nor skipped,
// oldest first. A game that cannot be read has only its id.
func (s RatingStore) GamesToRate(ctx context.Context, limit int) ([]protocol.Game, error) {
	return GameStore(s).endedGames(ctx, `SELECT id, record FROM games WHERE to_rate ORDER BY ended_ms, id LIMIT $1`, limit)
}

// SkipGames removes games from [RatingStore.GamesToRate], without changing any rating.
func (s RatingStore) SkipGames(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	_, err := s.exec(ctx, `UPDATE games SET to_rate = FALSE WHERE id IN (`+placeholders(1, len(ids))+`)`, arguments(ids)...)
	return err
}

// LatestRating returns a player's current rating in a variant, or the zero Rating if the player has
// none.
func (s RatingStore) LatestRating(ctx context.Context, player string, variant protocol.Variant) (Rating, error) {
	return first(read(ctx, s.database, scanRating, ratingColumns+`FROM rating_history h
		WHERE h.player = $1 AND h.variant = $2 ORDER BY h.games DESC LIMIT 1`, player, string(variant)))
}

// CountGame stores both players' ratings after a game, and removes the game from
// [RatingStore.GamesToRate]. Counting a game again changes nothing. CountGame fails if another game
// has changed either rating since that rating was read.
func (s RatingStore) CountGame(ctx context.Context, game string, o, x Rating) error {
	values := func(r Rating) []any {
		return []any{r.Player, string(r.Variant), r.Games(), game, r.Rating.Rating, r.Deviation, r.Volatility, r.Wins, r.Draws}
	}
	defer s.hub.Publish(hub.Event{Kind: hub.RatingsChanged})
	defer s.hub.PublishForPlayers(hub.Event{Kind: hub.NewsForPlayer}, protocol.Sides[string]{O: o.Player, X: x.Player})
	// Each statement is harmless to repeat, so they need no transaction.
	return s.backend.write(ctx, func(ctx context.Context, q querier) error {
		_, err := q.ExecContext(ctx, `INSERT INTO rating_history (player, variant, games, game, rating, deviation, volatility, wins, draws)
			VALUES (`+placeholders(1, 9)+`), (`+placeholders(10, 9)+`) ON CONFLICT (player, game) DO NOTHING`, slices.Concat(values(o), values(x))...)
		if err != nil {
			return err
		}
		_, err = q.ExecContext(ctx, `INSERT INTO ratings (player, variant, games, game, rating, provisional)
			SELECT player, variant, games, game, rating, CASE player WHEN $2 THEN CAST($4 AS BOOLEAN) ELSE CAST($5 AS BOOLEAN) END
			FROM rating_history WHERE game = $1 AND player IN ($2, $3)
			ON CONFLICT (player, variant) DO UPDATE SET games = excluded.games, game = excluded.game, rating = excluded.rating,
				provisional = excluded.provisional
			WHERE excluded.games > ratings.games`, game, o.Player, x.Player, o.Provisional, x.Provisional)
		if err != nil {
			return err
		}
		_, err = q.ExecContext(ctx, `UPDATE games SET to_rate = FALSE WHERE id = $1`, game)
		return err
	})
}

// A RatingChange is a player's rating before and after one game. Before is 0 for a first game.
type RatingChange struct {
	Game          string
	Before, After float64
}

// LatestChangeIn returns how a room's current game changed a player's rating. Its Game is "" if
// that game has not been counted for the player.
func (s RatingStore) LatestChangeIn(ctx context.Context, player, code string) (RatingChange, error) {
	scan := func(rows *sql.Rows, step *RatingChange) error {
		return rows.Scan(&step.Game, &step.Before, &step.After)
	}
	return first(read(ctx, s.database, scan, `SELECT h.game, coalesce(earlier.rating, 0), h.rating FROM rating_history h
		LEFT JOIN rating_history earlier ON earlier.player = h.player AND earlier.variant = h.variant AND earlier.games = h.games - 1
		WHERE h.player = $1 AND h.game = (SELECT game_id FROM rooms WHERE code = $2)`, player, code))
}

// LastRatedVariant returns the variant of the newest game that was counted, or "".
func (s RatingStore) LastRatedVariant(ctx context.Context) (protocol.Variant, error) {
	return first(read(ctx, s.database, scanValue[protocol.Variant], `SELECT variant FROM ratings ORDER BY game DESC LIMIT 1`))
}

// BestRatings returns a variant's highest ratings, with provisional ratings last. It leaves out
// removed and erased players.
func (s RatingStore) BestRatings(ctx context.Context, variant protocol.Variant, limit int) ([]protocol.Rating, error) {
	return read(ctx, s.database, scanPublicRating, selectRatings+`AND r.variant = $1 ORDER BY r.provisional, r.rating DESC, r.player LIMIT $2`, string(variant), limit)
}

// RecentRatings returns the ratings of the players who have played a variant recently. since is a
// lower bound on game ids, which sort by time. Wins, draws and losses count only the games from
// that bound on.
func (s RatingStore) RecentRatings(ctx context.Context, variant protocol.Variant, since string) ([]protocol.Rating, error) {
	scan := func(rows *sql.Rows, r *protocol.Rating) error {
		return rows.Scan(&r.Player, &r.Variant, &r.Rating, &r.Deviation, &r.Provisional, &r.Wins, &r.Draws, &r.Losses)
	}
	return read(ctx, s.database, scan, `SELECT h.player, h.variant, h.rating,
			h.deviation, r.provisional, h.wins - coalesce(b.wins, 0), h.draws - coalesce(b.draws, 0),
			h.games - h.wins - h.draws - coalesce(b.games - b.wins - b.draws, 0)
		FROM ratings r LEFT JOIN rating_history h ON h.player = r.player AND h.variant = r.variant AND h.games = r.games`+withPlayer+`
		LEFT JOIN rating_history b ON b.player = r.player AND b.variant = r.variant AND b.games = (
			SELECT min(games) - 1 FROM rating_history WHERE player = r.player AND game >= $2 AND variant || '' = $1)
		WHERE r.game >= $2 AND r.variant || '' = $1 AND NOT coalesce(p.removed OR p.erased, FALSE)`, string(variant), since)
}

// MostRatedVariant returns the variant with the most rated games whose ids are at least since, or
// "".
func (s RatingStore) MostRatedVariant(ctx context.Context, since string) (protocol.Variant, error) {
	// Each || '' keeps SQLite from choosing an index that would scan every player ever rated.
	return first(read(ctx, s.database, scanValue[protocol.Variant], `SELECT r.variant || '' FROM ratings r
		LEFT JOIN rating_history h ON h.player = r.player AND h.game >= $1 AND h.variant || '' = r.variant
		WHERE r.game >= $1 GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1`, since))
}

// RatingsOf returns a player's rating in each variant, most recently changed first.
func (s RatingStore) RatingsOf(ctx context.Context, player string) ([]protocol.Rating, error) {
	return read(ctx, s.database, scanPublicRating, selectRatings+`AND r.player = $1 ORDER BY r.game DESC`, player)
}

// RatedGamesOf returns the games that have counted towards a player's ratings, with ids below
// before, newest first.
func (s RatingStore) RatedGamesOf(ctx context.Context, player, before string, limit int) ([]protocol.Game, error) {
	return GameStore(s).endedGames(ctx, `SELECT games.id, games.record FROM rating_history h JOIN games ON games.id = h.game
		WHERE h.player = $1 AND h.game < $2 ORDER BY h.game DESC LIMIT $3`, player, before, limit)
}
