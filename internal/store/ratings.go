package store

import (
	"context"
	"database/sql"
	"slices"

	"tttd/internal/hub"
	"tttd/protocol"
)

// A Rating is a player's rating, with what the next one is computed from.
type Rating struct {
	protocol.Rating
	Volatility float64
}

// Games counts the rated games behind the rating.
func (r Rating) Games() int { return r.Wins + r.Draws + r.Losses }

const (
	ratingColumns = `SELECT h.player, coalesce(nullif(m.name, ''), h.name), h.variant, h.rating, h.deviation, h.volatility,
		h.wins, h.draws, h.games - h.wins - h.draws `
	moderated     = ` LEFT JOIN moderation m ON m.player = h.player `
	selectRatings = ratingColumns + `FROM ratings r
		JOIN rating_history h ON h.player = r.player AND h.variant = r.variant AND h.games = r.games` + moderated +
		`WHERE NOT coalesce(m.removed, FALSE) `
)

func scanRating(rows *sql.Rows, r *Rating) error {
	return rows.Scan(&r.Player, &r.Name, &r.Variant, &r.Rating.Rating, &r.Deviation, &r.Volatility, &r.Wins, &r.Draws, &r.Losses)
}

func scanPublicRating(rows *sql.Rows, public *protocol.Rating) error {
	var r Rating
	err := scanRating(rows, &r)
	*public = r.Rating
	return err
}

// GamesToRate returns the ended games of rated rooms that are yet to be looked at, oldest first.
// One that cannot be read has only its id.
func (s *Store) GamesToRate(ctx context.Context, limit int) ([]protocol.Game, error) {
	scan := func(rows *sql.Rows, game *protocol.Game) error {
		var id string
		var record any
		if err := rows.Scan(&id, &record); err != nil {
			return err
		}
		if err := (fromJSON{game}).Scan(record); err != nil {
			s.ReportUnreadable("game", id, err)
			*game = protocol.Game{}
		}
		game.GameID = id
		return nil
	}
	return collect(ctx, s.db, scan, `SELECT id, record FROM games WHERE to_rate ORDER BY ended_ms, id LIMIT $1`, limit)
}

// SkipGames takes games off those to rate, and changes no rating.
func (s *Store) SkipGames(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	_, err := s.exec(ctx, `UPDATE games SET to_rate = FALSE WHERE id IN (`+placeholders(1, len(ids))+`)`, arguments(ids)...)
	return err
}

// LatestRating returns the zero rating for a player who has none.
func (s *Store) LatestRating(ctx context.Context, player string, variant protocol.Variant) (Rating, error) {
	return first(collect(ctx, s.db, scanRating, ratingColumns+`FROM rating_history h`+moderated+
		`WHERE h.player = $1 AND h.variant = $2 ORDER BY h.games DESC LIMIT 1`, player, string(variant)))
}

// CountGame stores both players' ratings after a game. If the game has been
// counted, it stays as it was. If either rating has moved on since it was read, it fails.
func (s *Store) CountGame(ctx context.Context, game string, o, x Rating) error {
	values := func(r Rating) []any {
		return []any{r.Player, string(r.Variant), r.Games(), game, r.Name, r.Rating.Rating, r.Deviation, r.Volatility, r.Wins, r.Draws}
	}
	defer s.hub.Publish(hub.Hint{Kind: hub.RatingsChanged})
	// Each statement is harmless to repeat, so they need no transaction.
	return s.backend.write(ctx, func(ctx context.Context, q querier) error {
		_, err := q.ExecContext(ctx, `INSERT INTO rating_history (player, variant, games, game, name, rating, deviation, volatility, wins, draws)
			VALUES (`+placeholders(1, 10)+`), (`+placeholders(11, 10)+`) ON CONFLICT (player, game) DO NOTHING`, slices.Concat(values(o), values(x))...)
		if err != nil {
			return err
		}
		_, err = q.ExecContext(ctx, `INSERT INTO ratings (player, variant, games, game, rating)
			SELECT player, variant, games, game, rating FROM rating_history WHERE game = $1 AND player IN ($2, $3)
			ON CONFLICT (player, variant) DO UPDATE SET games = excluded.games, game = excluded.game, rating = excluded.rating
			WHERE excluded.games > ratings.games`, game, o.Player, x.Player)
		if err != nil {
			return err
		}
		_, err = q.ExecContext(ctx, `UPDATE games SET to_rate = FALSE WHERE id = $1`, game)
		return err
	})
}

// LastRatedVariant returns the variant of the newest game that was counted, or "".
func (s *Store) LastRatedVariant(ctx context.Context) (protocol.Variant, error) {
	return first(collect(ctx, s.db, scanValue[protocol.Variant], `SELECT variant FROM ratings ORDER BY game DESC LIMIT 1`))
}

// BestRatings returns a variant's highest ratings, without those of removed players.
func (s *Store) BestRatings(ctx context.Context, variant protocol.Variant, limit int) ([]protocol.Rating, error) {
	return collect(ctx, s.db, scanPublicRating, selectRatings+`AND r.variant = $1 ORDER BY r.rating DESC, r.player LIMIT $2`,
		string(variant), limit)
}

// Profile fails with not_found for a player with no rated game.
func (s *Store) Profile(ctx context.Context, player string) (protocol.Profile, error) {
	ratings, err := collect(ctx, s.db, scanPublicRating, selectRatings+`AND r.player = $1 ORDER BY r.game DESC`, player)
	if err != nil {
		return protocol.Profile{}, err
	}
	if len(ratings) == 0 {
		return protocol.Profile{}, protocol.Errorf(protocol.CodeNotFound, "this player has no rated games")
	}
	return protocol.Profile{Player: player, Name: ratings[0].Name, Ratings: ratings}, nil
}

// GamesOfPlayer returns a player's rated games with ids below before, newest first. Unrated games are private.
func (s *Store) GamesOfPlayer(ctx context.Context, player, before string, limit int) ([]protocol.Game, error) {
	return collect(ctx, s.db, scanJSON[protocol.Game], `SELECT games.record FROM rating_history h JOIN games ON games.id = h.game
		WHERE h.player = $1 AND h.game < $2 ORDER BY h.game DESC LIMIT $3`, player, before, limit)
}
