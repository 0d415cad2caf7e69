package store

import (
	"context"
	"database/sql"
	"slices"

	"tttd/protocol"
	"tttd/room"
)

// A GameStore reads games. [RoomStore.Commit] writes a game's row when the game ends.
type GameStore struct{ *database }

var errNoGame = protocol.Errorf(protocol.CodeNotFound, "there is no game with this id")

// These queries select ended games and games in play. A game has a row in the table of games only
// once it has ended, and until then is read from its room's row. Callers join the two with UNION,
// so that a game which ends meanwhile is not missed.
const (
	selectEndedGames  = `SELECT record, NULL AS room_record, NULL AS moved FROM games `
	selectGamesInPlay = `SELECT NULL, record, moved FROM rooms WHERE status IN ('waiting', 'playing') `
)

func scanGame(rows *sql.Rows, game *protocol.Game) error {
	var itsRoom *room.Record
	err := rows.Scan(fromJSON{game}, fromJSON{&itsRoom}, fromJSON{&itsRoom})
	if err == nil && itsRoom != nil {
		*game, err = itsRoom.CurrentGame()
	}
	return err
}

// Game returns a game, whether ended or in play. It fails with the code not_found.
func (s GameStore) Game(ctx context.Context, id string) (protocol.Game, error) {
	games, err := read(ctx, s.database, scanGame, selectEndedGames+`WHERE id = $1 UNION ALL `+selectGamesInPlay+`AND game_id = $1`, id)
	if err != nil {
		return protocol.Game{}, err
	}
	if len(games) == 0 {
		return protocol.Game{}, errNoGame
	}
	return games[0], nil
}

// GamesOfRoom returns a room's games with numbers below before, newest first.
func (s GameStore) GamesOfRoom(ctx context.Context, code string, before, limit int) ([]protocol.Game, error) {
	games, err := read(ctx, s.database, scanGame, `SELECT * FROM (`+selectEndedGames+`WHERE room = $1 AND number < $2 ORDER BY number DESC LIMIT $3) AS ended
		UNION ALL `+selectGamesInPlay+`AND code = $1`, code, before, limit)
	games = slices.DeleteFunc(games, func(g protocol.Game) bool { return g.Game >= before })
	slices.SortFunc(games, func(a, b protocol.Game) int { return b.Game - a.Game })
	return games[:min(len(games), limit)], err
}

// EndedGamesOf returns a player's ended games with ids below before, newest first. Game ids sort by
// the time at which the game began.
func (s GameStore) EndedGamesOf(ctx context.Context, player, before string, limit int) ([]protocol.Game, error) {
	// Each half reads only the start of its index.
	const rest = ` = $1 AND id < $2 ORDER BY id DESC LIMIT $3`
	return s.endedGames(ctx, `SELECT id, record FROM games WHERE id IN (
		SELECT id FROM (SELECT id FROM games WHERE player_o`+rest+`) AS o UNION SELECT id FROM (SELECT id FROM games WHERE player_x`+rest+`) AS x
	) ORDER BY id DESC LIMIT $3`, player, before, limit)
}

// endedGames runs a query that selects the id and record of ended games. A game whose record cannot
// be read is logged, and returned with only its id.
func (s GameStore) endedGames(ctx context.Context, query string, args ...any) ([]protocol.Game, error) {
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
	return read(ctx, s.database, scan, query, args...)
}
