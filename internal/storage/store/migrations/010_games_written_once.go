package migrations

import (
	"context"
	"database/sql"

	"github.com/google/uuid"
	"github.com/pressly/goose/v3"
)

// schema10 is the first SQL of migration 10. It adds columns to rooms that repeat parts of a room's
// record. Games in play then lose their rows in games, and are found by rooms.game_id.
const schema10 = `
ALTER TABLE rooms ADD COLUMN featured BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN has_bot BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN mode TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN game_id TEXT NOT NULL DEFAULT '';
CREATE TEMPORARY TABLE room_facts (code TEXT, featured BOOLEAN, has_bot BOOLEAN, mode TEXT, game_id TEXT);
`

const schema10Ending = `
UPDATE rooms SET featured = f.featured, has_bot = f.has_bot, mode = f.mode, game_id = f.game_id FROM room_facts f WHERE f.code = rooms.code;
DROP TABLE room_facts;
CREATE INDEX rooms_of_game ON rooms (game_id);
DELETE FROM games WHERE record IS NULL;
DROP INDEX games_to_count;
ALTER TABLE games DROP COLUMN to_count;
`

// gamesWrittenOnce is migration 10, after which a game gets its row only when it ends. It also adds
// to rivalries the games that were waiting to be counted, as in format 10 a room's commit does that
// counting.
func gamesWrittenOnce() *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, schema10); err != nil {
			return err
		}
		if err := gatherRoomFacts(ctx, tx); err != nil {
			return err
		}
		if err := countWaitingGames(ctx, tx); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, schema10Ending)
		return err
	}
	return goose.NewGoMigration(10, &goose.GoFunc{RunTx: up}, nil)
}

type seat10 struct {
	Player, Bot string
	Program     bool
}

func gatherRoomFacts(ctx context.Context, tx *sql.Tx) error {
	return inBatches(ctx, tx, `SELECT code, record, 0 FROM rooms WHERE code > $1 ORDER BY code`, func(rows []oldRow) error {
		var facts [][]any
		for _, row := range rows {
			var r struct {
				Mode     string
				Featured bool
				Seats    struct{ O, X seat10 }
				Game     struct{ ID string }
			}
			if decode(row.text, &r) {
				facts = append(facts, []any{row.key, r.Featured, r.Seats.O.Bot+r.Seats.X.Bot != "", r.Mode, r.Game.ID})
			}
		}
		return execValues(ctx, tx, `INSERT INTO room_facts VALUES %s`, facts)
	})
}

func countWaitingGames(ctx context.Context, tx *sql.Tx) error {
	type tally struct {
		wins, draws, losses int
		lastGame            string
	}
	const query = `SELECT id, record, 0 FROM games WHERE id > $1 AND to_count AND player_o <> player_x AND record IS NOT NULL ORDER BY id`
	return inBatches(ctx, tx, query, func(rows []oldRow) error {
		tallies := map[[2]string]tally{}
		for _, row := range rows {
			var g game10
			if !decode(row.text, &g) || !g.countsForRivals() {
				continue
			}
			for mark, pair := range map[string][2]string{"O": {g.Players.O.Player, g.Players.X.Player}, "X": {g.Players.X.Player, g.Players.O.Player}} {
				t := tallies[pair]
				switch t.lastGame = row.key; g.Result.Winner {
				case mark:
					t.wins++
				case "":
					t.draws++
				default:
					t.losses++
				}
				tallies[pair] = t
			}
		}
		var values [][]any
		for pair, t := range tallies {
			values = append(values, []any{pair[0], pair[1], t.wins, t.draws, t.losses, t.lastGame})
		}
		return execValues(ctx, tx, `INSERT INTO rivals (player, rival, wins, draws, losses, last_game) VALUES %s
			ON CONFLICT (player, rival) DO UPDATE SET wins = rivals.wins + excluded.wins, draws = rivals.draws + excluded.draws,
				losses = rivals.losses + excluded.losses,
				last_game = CASE WHEN rivals.last_game > excluded.last_game THEN rivals.last_game ELSE excluded.last_game END`, values)
	})
}

type game10 struct {
	Moves    []int
	StartPly int `json:"start_ply"`
	Result   *struct{ Winner, Reason string }
	Players  struct{ O, X seat10 }
}

// countsForRivals is true if two people, neither of whom has been erased, have played the game to a
// result.
func (g game10) countsForRivals() bool {
	const standInVersion = 4
	for _, who := range []seat10{g.Players.O, g.Players.X} {
		if id, _ := uuid.Parse(who.Player); who.Player == "" || who.Program || id.Version() == standInVersion {
			return false
		}
	}
	return g.Result != nil && g.Result.Reason != "aborted" && g.Result.Reason != "settled" && len(g.Moves) > g.StartPly
}
