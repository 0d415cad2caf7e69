package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A Rivalry is one side of a pair's record.
type Rivalry struct {
	Player, Rival       string
	Wins, Draws, Losses int
	LastGame            string
	// Hidden is set once the player has hidden the rival. Challenge is the room of the pair's latest, on one of its two sides.
	Hidden    bool
	Challenge string
}

const selectRivalries = `SELECT player, rival, wins, draws, losses, last_game, hidden, challenge FROM rivals WHERE player = $1 `

func scanRivalry(rows *sql.Rows, r *Rivalry) error {
	return rows.Scan(&r.Player, &r.Rival, &r.Wins, &r.Draws, &r.Losses, &r.LastGame, &r.Hidden, &r.Challenge)
}

// Rivalry returns the zero value for two who have finished no game together.
func (s *Store) Rivalry(ctx context.Context, player, rival string) (Rivalry, error) {
	return first(read(ctx, s, scanRivalry, selectRivalries+`AND rival = $2`, player, rival))
}

// Rivalries returns those that are hidden, or those that are not, whose last games have ids below before, the latest first.
func (s *Store) Rivalries(ctx context.Context, player string, hidden bool, before string, limit int) ([]Rivalry, error) {
	which := `AND NOT hidden`
	if hidden {
		which = `AND hidden = TRUE` // as the index has it
	}
	return read(ctx, s, scanRivalry, selectRivalries+which+` AND last_game < $2 ORDER BY last_game DESC LIMIT $3`, player, before, limit)
}

// SetHidden may be repeated.
func (s *Store) SetHidden(ctx context.Context, player, rival string, hidden bool) error {
	_, err := s.exec(ctx, `UPDATE rivals SET hidden = $3 WHERE player = $1 AND rival = $2`, player, rival, hidden)
	s.hub.Publish(hub.Hint{Kind: hub.RivalsChanged, Player: player})
	return err
}

// SetChallenge reports false if another has been set since the rivalry was read.
func (s *Store) SetChallenge(ctx context.Context, r Rivalry, room string) (bool, error) {
	return s.execReturning(ctx, []any{&room}, `UPDATE rivals SET challenge = $3 WHERE player = $1 AND rival = $2 AND challenge = $4 RETURNING challenge`,
		r.Player, r.Rival, room, r.Challenge)
}

// GamesToCount returns some ended games between two players that are in no rivalry yet.
func (s *Store) GamesToCount(ctx context.Context, limit int) ([]protocol.Game, error) {
	return s.endedGames(ctx, `SELECT id, record FROM games WHERE to_count AND player_o <> player_x ORDER BY id LIMIT $1`, limit)
}

func scanPair(rows *sql.Rows, pair *[2]string) error { return rows.Scan(&pair[0], &pair[1]) }

// CountGames adds to the rivalries what each game is worth, by its id, unless that has been done.
func (s *Store) CountGames(ctx context.Context, worth map[string][]Rivalry) error {
	err := s.backend.write(ctx, func(ctx context.Context, q querier) error {
		for id, sides := range worth {
			// A player who has been erased since the game was read is no longer in it, and must not come back as a rival.
			pair, err := first(collect(ctx, q, scanPair, `UPDATE games SET to_count = FALSE WHERE id = $1 AND to_count
				RETURNING coalesce(player_o, ''), coalesce(player_x, '')`, id))
			for _, r := range sides {
				if (pair == [2]string{r.Player, r.Rival} || pair == [2]string{r.Rival, r.Player}) && err == nil {
					_, err = q.ExecContext(ctx, `INSERT INTO rivals (player, rival, wins, draws, losses, last_game) VALUES ($1, $2, $3, $4, $5, $6)
						ON CONFLICT (player, rival) DO UPDATE SET wins = rivals.wins + $3, draws = rivals.draws + $4, losses = rivals.losses + $5,
						last_game = CASE WHEN rivals.last_game > $6 THEN rivals.last_game ELSE $6 END`, r.Player, r.Rival, r.Wins, r.Draws, r.Losses, id)
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	for _, sides := range worth {
		for _, r := range sides {
			s.hub.Publish(hub.Hint{Kind: hub.RivalsChanged, Player: r.Player})
		}
	}
	return err
}

// GamesTogether is like [Store.EndedGamesOf], for two players.
func (s *Store) GamesTogether(ctx context.Context, player, rival, before string, limit int) ([]protocol.Game, error) {
	const rest = ` AND player_o <> player_x AND id < $3 ORDER BY id DESC LIMIT $4`
	return s.endedGames(ctx, `SELECT id, record FROM games WHERE id IN (
		SELECT id FROM (SELECT id FROM games WHERE player_o = $1 AND player_x = $2`+rest+`) AS o
		UNION SELECT id FROM (SELECT id FROM games WHERE player_o = $2 AND player_x = $1`+rest+`) AS x
	) ORDER BY id DESC LIMIT $4`, player, rival, before, limit)
}
