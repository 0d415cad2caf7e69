package store

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"tttd/internal/storage/hub"
	"tttd/protocol"
	"tttd/room"
)

// HasTraces reports whether anything is stored about a player.
func (s PlayerStore) HasTraces(ctx context.Context, id string) (bool, error) {
	return first(read(ctx, s.database, scanValue[bool], `SELECT TRUE FROM players WHERE id = $1
		UNION ALL SELECT TRUE FROM (SELECT CAST($1 AS TEXT) AS id) AS players WHERE NOT (TRUE`+andUnreferenced+`)`, id))
}

// BeginErasing takes the first step in erasing a player: it blanks the player's row, and deletes
// the player's link and recovery codes. standIn is the anonymous id that will replace the player's
// id in every record. An erasure that is already under way keeps its earlier stand-in.
func (s PlayerStore) BeginErasing(ctx context.Context, id, standIn string) error {
	if err := s.deleteCodes(ctx, id); err != nil {
		return err
	}
	defer s.hub.Publish(hub.Event{Kind: hub.HostSettingsChanged})
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, erased, stand_in, unspread) VALUES ($1, $2, TRUE, $3, TRUE)`,
		`, name = '', given_name = '', face = 0, erased = TRUE, unspread = TRUE, stand_in = coalesce(nullif(players.stand_in, ''), $3)`,
		standIn)
}

func replaced(seats protocol.Sides[*protocol.Player], id string, standIn protocol.Player) protocol.Sides[*protocol.Player] {
	for _, mark := range protocol.Marks {
		if who := seats.Of(mark); who != nil && who.Player == id {
			seats = seats.With(mark, &standIn)
		}
	}
	return seats
}

// ReplaceInDeadRoom replaces a player with a stand-in, directly in a room's row. It is for a room
// that is closed or cannot be replayed, which no server can load to make the change.
func (s PlayerStore) ReplaceInDeadRoom(ctx context.Context, record room.Record, id string, standIn protocol.Player) error {
	record.Seats = replaced(record.Seats, id, standIn)
	record.ReplaceInScores(id, standIn.Player)
	text := string(protocol.Encode(record))
	_, err := s.exec(ctx, `UPDATE rooms SET record = $1, player_o = nullif(player_o, $2), player_x = nullif(player_x, $2) WHERE code = $3`,
		text, id, record.Code)
	return err
}

// ReplaceInGames replaces a player with an anonymous stand-in in all the player's ended games.
func (s PlayerStore) ReplaceInGames(ctx context.Context, id string, standIn protocol.Player) error {
	for before := uuid.Max.String(); ; {
		games, err := GameStore(s).EndedGamesOf(ctx, id, before, 100)
		if err != nil || len(games) == 0 {
			return err
		}
		if err := s.replaceInGames(ctx, games, id, standIn); err != nil {
			return err
		}
		before = games[len(games)-1].GameID
	}
}

func (s PlayerStore) replaceInGames(ctx context.Context, games []protocol.Game, id string, standIn protocol.Player) error {
	return s.backend.write(ctx, func(ctx context.Context, q querier) error {
		for _, game := range games {
			if game.Room == "" {
				continue // it cannot be read
			}
			before := room.PeopleIn(game.Players)
			game.Players = replaced(game.Players, id, standIn)
			after := room.PeopleIn(game.Players)
			// If the opponent has just been erased too, the update matches no row, so that it does
			// not bring the opponent back.
			changed, err := changedRows(q.ExecContext(ctx, `UPDATE games SET record = $1, player_o = nullif($2, ''), player_x = nullif($3, '')
				WHERE id = $4 AND coalesce(player_o, '') = $5 AND coalesce(player_x, '') = $6`,
				string(protocol.Encode(game)), after.O, after.X, game.GameID, before.O, before.X))
			if err != nil {
				return err
			}
			if !changed {
				return fmt.Errorf("game %s changed while a player was being erased from it", game.GameID)
			}
		}
		return nil
	})
}

// DeleteTraces drops a player's ratings, rivals, subscriptions, picks, claims, progress, points in
// seasons and last quick match.
func (s PlayerStore) DeleteTraces(ctx context.Context, id string) error {
	defer s.hub.Publish(hub.Event{Kind: hub.RatingsChanged})
	if _, err := s.exec(ctx, `DELETE FROM rivals WHERE rival = $1 AND player IN (SELECT rival FROM rivals WHERE player = $1)`, id); err != nil {
		return err
	}
	defer s.hub.Publish(hub.Event{Kind: hub.ClaimsChanged})
	if _, err := s.exec(ctx, `DELETE FROM claims WHERE $1 IN (device, asker, player)`, id); err != nil {
		return err
	}
	if err := SeasonStore(s).deleteAttendances(ctx, id); err != nil {
		return err
	}
	for _, table := range []string{"ratings", "rating_history", "last_matches", "rivals", "subscriptions", "picks", "achievements", "puzzle_days"} {
		if _, err := s.exec(ctx, `DELETE FROM `+table+` WHERE player = $1`, id); err != nil {
			return err
		}
	}
	return nil
}
