package store

import (
	"context"
	"database/sql"

	"tttd/protocol"
	"tttd/room"
)

var errNoGame = protocol.Errorf(protocol.CodeNotFound, "there is no game with this id")

// A game in play is read from its room, in the same statement, so the two cannot disagree.
const selectGames = `SELECT games.record, rooms.record, rooms.moved
	FROM games LEFT JOIN rooms ON rooms.code = games.room AND games.record IS NULL `

func scanGame(rows *sql.Rows, game *protocol.Game) error {
	var itsRoom *room.Record
	err := rows.Scan(fromJSON{game}, fromJSON{&itsRoom}, fromJSON{&itsRoom})
	if err == nil && itsRoom != nil {
		*game, err = itsRoom.CurrentGame()
	}
	return err
}

// Game returns a game's record, or fails with not_found.
func (s *Store) Game(ctx context.Context, id string) (protocol.Game, error) {
	games, err := collect(ctx, s.db, scanGame, selectGames+`WHERE games.id = $1`, id)
	if err != nil {
		return protocol.Game{}, err
	}
	if len(games) == 0 {
		return protocol.Game{}, errNoGame
	}
	return games[0], nil
}

// GamesOfRoom returns a room's games with numbers below before, newest first.
func (s *Store) GamesOfRoom(ctx context.Context, code string, before, limit int) ([]protocol.Game, error) {
	return collect(ctx, s.db, scanGame, selectGames+`WHERE games.room = $1 AND games.number < $2 ORDER BY games.number DESC LIMIT $3`,
		code, before, limit)
}
