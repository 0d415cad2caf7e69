package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A RivalStore keeps, for each pair of people who have played each other, their score and their
// latest challenge. [RoomStore.Commit] adds each finished game to the score.
type RivalStore struct{ *database }

// A Rivalry is a pair's record as Player sees it. Each pair has two rows, one for each player.
type Rivalry struct {
	Player, Rival       string
	Wins, Draws, Losses int
	LastGame            string
	// Hidden is set once the player has hidden the rival from their list.
	Hidden bool
	// Challenge is the room of the pair's latest challenge. Only one of the pair's rows has it.
	Challenge string
}

const selectRivalries = `SELECT player, rival, wins, draws, losses, last_game, hidden, challenge FROM rivals WHERE player = $1 `

func scanRivalry(rows *sql.Rows, r *Rivalry) error {
	return rows.Scan(&r.Player, &r.Rival, &r.Wins, &r.Draws, &r.Losses, &r.LastGame, &r.Hidden, &r.Challenge)
}

// Rivalry returns a player's record against a rival, or the zero value if the two have finished no
// game together.
func (s RivalStore) Rivalry(ctx context.Context, player, rival string) (Rivalry, error) {
	return first(read(ctx, s.database, scanRivalry, selectRivalries+`AND rival = $2`, player, rival))
}

// Rivalries returns a page of a player's rivalries, most recently played first: either the hidden
// rivalries or the others. Only rivalries whose last game has an id below before are included.
func (s RivalStore) Rivalries(ctx context.Context, player string, hidden bool, before string, limit int) ([]Rivalry, error) {
	which := `AND NOT hidden`
	if hidden {
		which = `AND hidden = TRUE` // as the index has it
	}
	return read(ctx, s.database, scanRivalry, selectRivalries+which+` AND last_game < $2 ORDER BY last_game DESC LIMIT $3`, player, before, limit)
}

// SetHidden hides a rival from a player's list, or shows the rival again. It is harmless to repeat.
func (s RivalStore) SetHidden(ctx context.Context, player, rival string, hidden bool) error {
	_, err := s.exec(ctx, `UPDATE rivals SET hidden = $3 WHERE player = $1 AND rival = $2`, player, rival, hidden)
	s.hub.Publish(hub.Event{Kind: hub.RivalsChanged, Player: player})
	return err
}

// SetChallenge records the room of a pair's new challenge, by compare-and-swap. It reports false if
// another challenge has been recorded since r was read.
func (s RivalStore) SetChallenge(ctx context.Context, r Rivalry, room string) (bool, error) {
	return s.execReturning(ctx, []any{&room}, `UPDATE rivals SET challenge = $3 WHERE player = $1 AND rival = $2 AND challenge = $4 RETURNING challenge`,
		r.Player, r.Rival, room, r.Challenge)
}

// addToRivalry ends an INSERT INTO rivals, so that an existing row gains the new row's games.
const addToRivalry = `
	ON CONFLICT (player, rival) DO UPDATE SET wins = rivals.wins + excluded.wins, draws = rivals.draws + excluded.draws,
		losses = rivals.losses + excluded.losses,
		last_game = CASE WHEN rivals.last_game > excluded.last_game THEN rivals.last_game ELSE excluded.last_game END`

// GamesTogether returns the ended games between two players with ids below before, newest first.
func (s RivalStore) GamesTogether(ctx context.Context, player, rival, before string, limit int) ([]protocol.Game, error) {
	const rest = ` AND player_o <> player_x AND id < $3 ORDER BY id DESC LIMIT $4`
	return GameStore(s).endedGames(ctx, `SELECT id, record FROM games WHERE id IN (
		SELECT id FROM (SELECT id FROM games WHERE player_o = $1 AND player_x = $2`+rest+`) AS o
		UNION SELECT id FROM (SELECT id FROM games WHERE player_o = $2 AND player_x = $1`+rest+`) AS x
	) ORDER BY id DESC LIMIT $4`, player, rival, before, limit)
}
