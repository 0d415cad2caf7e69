package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A gathering collects the players, and their names, from the records of format 2. A record that
// cannot be read is left unchanged, and adds no players.
type gathering struct {
	ctx   context.Context
	tx    *sql.Tx
	names map[string]sighting
}

// A sighting is a player's name as one record has it. Of two sightings, the one from the better
// source wins (a seat, then a tournament, a game, a rating), and then the newer.
type sighting struct {
	name   string
	source source
	ms     int64
}

type source int

const (
	inRating source = iota
	inGame
	inTournament
	inSeat
)

type oldPlayer struct{ Player, Name, Bot string }

type oldSeats struct{ O, X *oldPlayer }

func (seats oldSeats) people() (people []oldPlayer) {
	for _, who := range []*oldPlayer{seats.O, seats.X} {
		if idOf(who) != nil {
			people = append(people, *who)
		}
	}
	return people
}

func idOf(who *oldPlayer) any {
	if who == nil || who.Bot != "" {
		return nil
	}
	return who.Player
}

var twinNumber = regexp.MustCompile(` [1-9]\d{0,2}$`)

// see records the names of the people in one record. It strips the numbers that told apart people
// with the same name in that record.
func (g *gathering) see(people []oldPlayer, from source, ms int64) {
	for _, who := range people {
		name := twinNumber.ReplaceAllString(who.Name, "")
		if !slices.ContainsFunc(people, func(twin oldPlayer) bool { return strings.EqualFold(twin.Name, name) }) {
			name = who.Name
		}
		best, seen := g.names[who.Player]
		if !seen || from > best.source || from == best.source && ms >= best.ms {
			g.names[who.Player] = sighting{name, from, ms}
		}
	}
}

func (g *gathering) readRatings() error {
	const query = `SELECT player, name, 0 FROM rating_history h
		WHERE player > $1 AND game = (SELECT max(game) FROM rating_history WHERE player = h.player) ORDER BY player`
	return inBatches(g.ctx, g.tx, query, func(rows []oldRow) error {
		for _, row := range rows {
			g.see([]oldPlayer{{Player: row.key, Name: row.text}}, inRating, 0)
		}
		return nil
	})
}

func (g *gathering) readGames() error {
	const query = `SELECT id, record, coalesce(ended_ms, 0) FROM games WHERE id > $1 AND record IS NOT NULL ORDER BY id`
	return inBatches(g.ctx, g.tx, query, func(rows []oldRow) error {
		var values [][]any
		for _, row := range rows {
			var game struct{ Players oldSeats }
			if json.Unmarshal([]byte(row.text), &game) == nil {
				g.see(game.Players.people(), inGame, row.ms)
				values = append(values, []any{row.key, idOf(game.Players.O), idOf(game.Players.X)})
			}
		}
		return execValues(g.ctx, g.tx, `UPDATE games SET player_o = v.column2, player_x = v.column3
			FROM (VALUES %s) AS v WHERE id = v.column1`, values)
	})
}

func (g *gathering) readTournaments() error {
	return inBatches(g.ctx, g.tx, `SELECT code, head, updated_ms FROM tournaments WHERE code > $1 ORDER BY code`, func(rows []oldRow) error {
		for _, row := range rows {
			var head struct{ Entrants []oldPlayer }
			if json.Unmarshal([]byte(row.text), &head) != nil {
				continue
			}
			g.see(head.Entrants, inTournament, row.ms)
			var values [][]any
			for _, who := range head.Entrants {
				values = append(values, []any{who.Player, row.key})
			}
			if err := execValues(g.ctx, g.tx, `INSERT INTO entries (player, tournament) VALUES %s ON CONFLICT DO NOTHING`, values); err != nil {
				return err
			}
		}
		return nil
	})
}

type oldRoom struct {
	Tournament string
	Seats      oldSeats
	Awaited    struct{ O, X bool }
	Game       struct{ Result *struct{} }
	Closed     bool
}

func (r oldRoom) status() string {
	switch {
	case r.Closed:
		return "closed"
	case r.Game.Result != nil:
		return "finished"
	case r.Seats.O == nil || r.Seats.X == nil || r.Awaited.O || r.Awaited.X:
		return "waiting"
	}
	return "playing"
}

func (g *gathering) readRooms() error {
	return inBatches(g.ctx, g.tx, `SELECT code, record, updated_ms FROM rooms WHERE code > $1 ORDER BY code`, func(rows []oldRow) error {
		var values [][]any
		for _, row := range rows {
			var r oldRoom
			if json.Unmarshal([]byte(row.text), &r) != nil {
				continue
			}
			// A held seat has a name that its player did not choose.
			if r.Tournament == "" && !r.Awaited.O && !r.Awaited.X {
				g.see(r.Seats.people(), inSeat, row.ms)
			}
			values = append(values, []any{row.key, idOf(r.Seats.O), idOf(r.Seats.X), r.status()})
		}
		return execValues(g.ctx, g.tx, `UPDATE rooms SET player_o = v.column2, player_x = v.column3, status = v.column4
			FROM (VALUES %s) AS v WHERE code = v.column1`, values)
	})
}

func (g *gathering) writePlayers() error {
	for ids := range slices.Chunk(slices.Sorted(maps.Keys(g.names)), rowsAtOnce) {
		var values [][]any
		for _, id := range ids {
			values = append(values, []any{id, g.names[id].name, true, g.names[id].ms})
		}
		if err := execValues(g.ctx, g.tx, `INSERT INTO players (id, name, inherited, changed_ms) VALUES %s`, values); err != nil {
			return err
		}
	}
	return nil
}
