package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A RivalStore keeps what two players have between them: their score and any open challenge.
// [RoomStore.Commit] adds each finished game to the score.
type RivalStore struct{ *database }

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
func (s RivalStore) Rivalry(ctx context.Context, player, rival string) (Rivalry, error) {
	return first(read(ctx, s.database, scanRivalry, selectRivalries+`AND rival = $2`, player, rival))
}

// Rivalries returns those that are hidden, or those that are not, whose last games have ids below before, the latest first.
func (s RivalStore) Rivalries(ctx context.Context, player string, hidden bool, before string, limit int) ([]Rivalry, error) {
	which := `AND NOT hidden`
	if hidden {
		which = `AND hidden = TRUE` // as the index has it
	}
	return read(ctx, s.database, scanRivalry, selectRivalries+which+` AND last_game < $2 ORDER BY last_game DESC LIMIT $3`, player, before, limit)
}

// SetHidden may be repeated.
func (s RivalStore) SetHidden(ctx context.Context, player, rival string, hidden bool) error {
	_, err := s.exec(ctx, `UPDATE rivals SET hidden = $3 WHERE player = $1 AND rival = $2`, player, rival, hidden)
	s.hub.Publish(hub.Event{Kind: hub.RivalsChanged, Player: player})
	return err
}

// SetChallenge reports false if another has been set since the rivalry was read.
func (s RivalStore) SetChallenge(ctx context.Context, r Rivalry, room string) (bool, error) {
	return s.execReturning(ctx, []any{&room}, `UPDATE rivals SET challenge = $3 WHERE player = $1 AND rival = $2 AND challenge = $4 RETURNING challenge`,
		r.Player, r.Rival, room, r.Challenge)
}

// addToRivalry ends an INSERT INTO rivals, so that a row which exists gains the new row's games.
const addToRivalry = `
	ON CONFLICT (player, rival) DO UPDATE SET wins = rivals.wins + excluded.wins, draws = rivals.draws + excluded.draws,
		losses = rivals.losses + excluded.losses,
		last_game = CASE WHEN rivals.last_game > excluded.last_game THEN rivals.last_game ELSE excluded.last_game END`

// GamesTogether is like [GameStore.EndedGamesOf], for two players.
func (s RivalStore) GamesTogether(ctx context.Context, player, rival, before string, limit int) ([]protocol.Game, error) {
	const rest = ` AND player_o <> player_x AND id < $3 ORDER BY id DESC LIMIT $4`
	return GameStore(s).endedGames(ctx, `SELECT id, record FROM games WHERE id IN (
		SELECT id FROM (SELECT id FROM games WHERE player_o = $1 AND player_x = $2`+rest+`) AS o
		UNION SELECT id FROM (SELECT id FROM games WHERE player_o = $2 AND player_x = $1`+rest+`) AS x
	) ORDER BY id DESC LIMIT $4`, player, rival, before, limit)
}
