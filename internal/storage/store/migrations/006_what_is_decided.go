package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/pressly/goose/v3"

	"tttd/protocol"
)

// schema6 is the SQL of migration 6. It renames two columns so that the queries of an older node
// fail, in case that node was paused or cut off during the upgrade.
const schema6 = `
ALTER TABLE nodes RENAME COLUMN lease_ends_ms TO lease_until_ms;
ALTER TABLE tournaments RENAME COLUMN head_version TO head_changed_in;

ALTER TABLE players DROP COLUMN inherited;
ALTER TABLE players ADD COLUMN face BIGINT NOT NULL DEFAULT 0;

ALTER TABLE ratings ADD COLUMN provisional BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE ratings SET provisional = TRUE WHERE games < 10
    AND (SELECT deviation FROM rating_history h WHERE h.player = ratings.player AND h.variant = ratings.variant AND h.games = ratings.games) > 150;
DROP INDEX ratings_best;
CREATE INDEX ratings_best ON ratings (variant, provisional, rating DESC, player);

-- Each pair has two rows, one from either side.
CREATE TABLE rivals (
    player    TEXT NOT NULL,
    rival     TEXT NOT NULL,
    wins      BIGINT NOT NULL,
    draws     BIGINT NOT NULL,
    losses    BIGINT NOT NULL,
    last_game TEXT NOT NULL,
    hidden    BOOLEAN NOT NULL DEFAULT FALSE,
    challenge TEXT NOT NULL DEFAULT '', -- the room of the pair's latest, on the side of the lower id
    PRIMARY KEY (player, rival)
);
CREATE INDEX rivals_by_time ON rivals (player, last_game);

-- The games that are there already get counted like new ones.
ALTER TABLE games ADD COLUMN to_count BOOLEAN NOT NULL DEFAULT TRUE;
CREATE INDEX games_to_count ON games (id) WHERE to_count AND player_o <> player_x;
CREATE INDEX games_of_pair ON games (player_o, player_x, id) WHERE player_o <> player_x;

CREATE TABLE subscriptions (
    device     TEXT PRIMARY KEY,
    player     TEXT NOT NULL,
    record     TEXT NOT NULL,  -- JSON
    told       TEXT NOT NULL,  -- what was waiting for the player at the last look
    created_ms BIGINT NOT NULL
);
CREATE INDEX subscriptions_of_player ON subscriptions (player, created_ms);
`

// whatIsDecided is migration 6. It stores the standings of finished tournaments, moves players'
// names out of room and tournament records, gives rooms their modes, and adds rivals and push
// subscriptions.
func whatIsDecided(dialect goose.Dialect) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if dialect == goose.DialectPostgres {
			if err := refuseBesideLeases(ctx, tx, "lease_ends_ms"); err != nil {
				return err
			}
		}
		if _, err := tx.ExecContext(ctx, schema6); err != nil {
			return err
		}
		for _, step := range []func(context.Context, *sql.Tx) error{completeHeads, rewriteRooms, freeReservedNames} {
			if err := step(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	}
	return goose.NewGoMigration(6, &goose.GoFunc{RunTx: up}, nil)
}

// An object is a JSON object in which some keys can be changed while the others are kept as they
// are.
type object map[string]json.RawMessage

func (o object) set(key string, value any) { o[key] = protocol.Encode(value) }

func (o object) String() string { return string(protocol.Encode(o)) }

// decode unmarshals one JSON record into each of several values, and reports whether that worked.
// Callers leave an unreadable record alone, as it was unreadable before this step too.
func decode(text string, shapes ...any) bool {
	for _, shape := range shapes {
		if !strings.HasPrefix(text, "{") || json.Unmarshal([]byte(text), shape) != nil {
			return false
		}
	}
	return true
}

// completeHeads rewrites each tournament's JSON (its head) for format 6. It adds the final
// standings of a finished tournament, and the number of starters where format 1 lacked it.
func completeHeads(ctx context.Context, tx *sql.Tx) error {
	return inBatches(ctx, tx, `SELECT code, head, 0 FROM tournaments WHERE code > $1 ORDER BY code`, func(rows []oldRow) error {
		for _, row := range rows {
			if err := completeHead(ctx, tx, row); err != nil {
				return fmt.Errorf("tournament %s: %w", row.key, err)
			}
		}
		return nil
	})
}

func completeHead(ctx context.Context, tx *sql.Tx, row oldRow) error {
	var head object
	var t oldTournament
	var raw struct{ Entrants, Aside []object }
	if !decode(row.text, &head, &t, &raw) {
		return nil
	}
	if t.Status == "finished" {
		readable, err := t.readMatches(ctx, tx, row.key)
		if err != nil || !readable {
			return err
		}
		head.set("final", t.table())
	}
	if t.Status == "running" && !t.Paused {
		if err := limitMoves(ctx, tx, row.key, t.Settings.NoShowMS); err != nil {
			return err
		}
	}
	if t.isFormat1() {
		head.set("starters", len(t.Entrants))
	}
	if err := moveNamesToPlayers(ctx, tx, slices.Concat(raw.Entrants, raw.Aside)); err != nil {
		return err
	}
	if raw.Aside != nil {
		head.set("aside", raw.Aside)
	}
	head.set("entrants", raw.Entrants)
	_, updating := tx.ExecContext(ctx, `UPDATE tournaments SET head = $1 WHERE code = $2`, head.String(), row.key)
	_, entering := tx.ExecContext(ctx, `INSERT INTO entries (player, tournament) VALUES ($1, $2) ON CONFLICT DO NOTHING`, t.Creator, row.key)
	return errors.Join(updating, entering)
}

// moveNamesToPlayers moves entrants' names to the table of players, unless a player already has a
// row. An entrant keeps only "nth", the number that told apart entrants with the same name.
func moveNamesToPlayers(ctx context.Context, tx *sql.Tx, entrants []object) error {
	var players [][]any
	for _, e := range entrants {
		var old struct{ Player, Name, Bot string }
		if e == nil || !decode(e.String(), &old) {
			continue
		}
		if number, err := strconv.Atoi(strings.TrimSpace(twinNumber.FindString(old.Name))); err == nil {
			e.set("nth", number)
		}
		if old.Bot == "" && !isReservedInFormat6(old.Name) {
			players = append(players, []any{old.Player, twinNumber.ReplaceAllString(old.Name, ""), int64(0)})
		}
		delete(e, "name")
		delete(e, "own_name")
	}
	return execValues(ctx, tx, `INSERT INTO players (id, name, changed_ms) VALUES %s ON CONFLICT DO NOTHING`, players)
}

// limitMoves stores the time allowed for a move in each of a tournament's rooms that may have a
// game in play. In earlier formats the tournament, not the room, enforced that limit.
func limitMoves(ctx context.Context, tx *sql.Tx, tournament string, moveMS int64) error {
	_, err := tx.ExecContext(ctx, `UPDATE rooms SET record = $1 || substr(record, 2), clock_runs = (status = 'playing')
		WHERE record LIKE '{"%' AND code IN (SELECT open_room FROM matches WHERE tournament = $2)`, fmt.Sprintf(`{"mode_state":{"move_ms":%d},`, moveMS), tournament)
	return err
}

type oldPair struct {
	Players struct{ O, X string } `json:"players"`
	Score   oldScore              `json:"score"`
}

type oldScore struct {
	O, X  int
	Draws int `json:"draws"`
}

// rewriteRooms converts each room's scores and mode to format 6. It also marks the quick matches
// that wait for a first move, so that they are loaded and called off.
func rewriteRooms(ctx context.Context, tx *sql.Tx) error {
	return inBatches(ctx, tx, `SELECT code, record, 0 FROM rooms WHERE code > $1 ORDER BY code`, func(rows []oldRow) error {
		var scored, unopened [][]any
		for _, row := range rows {
			var record object
			var room struct {
				oldRoom
				Quick, Played bool
				Options       struct{ Rated bool }
			}
			if !decode(row.text, &record, &room) || !movePairs(row.text, record, room.Seats) {
				continue
			}
			nameMode(row.text, record)
			scored = append(scored, []any{row.key, record.String()})
			if room.Quick && room.Options.Rated && !room.Played && room.status() == "playing" {
				unopened = append(unopened, []any{row.key})
			}
		}
		return errors.Join(
			execValues(ctx, tx, `UPDATE rooms SET record = v.column2 FROM (VALUES %s) AS v WHERE code = v.column1`, scored),
			execValues(ctx, tx, `UPDATE rooms SET clock_runs = TRUE FROM (VALUES %s) AS v WHERE code = v.column1`, unopened),
		)
	})
}

// nameMode sets a room's mode, moves the fields that only that mode needs into its state, and takes
// people's names off their seats.
func nameMode(text string, record object) {
	var old struct {
		Tournament string
		Quick      bool
		Options    struct {
			First              protocol.Mark
			Opponent, Rotation string
			OpponentOpens      bool `json:"opponent_opens"`
		}
		Table object
		Seats map[string]object
	}
	if !decode(text, &old) {
		return
	}
	record.set("last_taken", old.Options.First.Other())
	if old.Options.OpponentOpens {
		record.set("last_taken", old.Options.First)
	}
	if newest := old.Table["newest"]; newest != nil {
		record["last_taken"] = newest
	}
	switch {
	case old.Tournament != "":
		record.set("mode", "match")
		record.set("part_of", old.Tournament)
	case old.Options.Opponent == "crowd":
		record.set("mode", "crowd")
	case old.Options.Rotation != "":
		delete(old.Table, "newest")
		delete(old.Table, "pairs")
		record.set("mode", "winner_stays")
		record.set("mode_state", old.Table)
	case old.Quick:
		record.set("mode", "quick")
	}
	for _, seat := range old.Seats {
		if seat["bot"] == nil && seat["crowd"] == nil {
			delete(seat, "name")
		}
	}
	record.set("seats", old.Seats)
	for _, key := range []string{"tournament", "quick", "table"} {
		delete(record, key)
	}
}

func movePairs(text string, record object, seats oldSeats) bool {
	var old struct {
		Score oldScore
		Pair  oldPair
		Table struct{ Pairs []oldPair }
	}
	if !decode(text, &old) {
		return false
	}
	last := old.Pair
	if last == (oldPair{}) && old.Score != (oldScore{}) { // format 1 has only the room's score
		last.Score = old.Score
		if seats.O != nil {
			last.Players.O = seats.O.Player
		}
		if seats.X != nil {
			last.Players.X = seats.X.Player
		}
	}
	delete(record, "score")
	delete(record, "pair")
	if last != (oldPair{}) {
		record.set("finishers", last.Players)
		record.set("scores", []oldPair{last})
	}
	if len(old.Table.Pairs) > 0 {
		record.set("scores", old.Table.Pairs)
	}
	return true
}

// freeReservedNames gives a generated name to every player whose name is reserved for the server,
// as nobody can join under a reserved name.
func freeReservedNames(ctx context.Context, tx *sql.Tx) error {
	for _, column := range []string{"name", "given_name"} {
		err := inBatches(ctx, tx, `SELECT id, `+column+`, 0 FROM players WHERE id > $1 ORDER BY id`, func(rows []oldRow) error {
			var renamed [][]any
			for _, row := range rows {
				if isReservedInFormat6(row.text) {
					renamed = append(renamed, []any{row.key, generatedNameOfFormat6(row.key)})
				}
			}
			return execValues(ctx, tx, `UPDATE players SET `+column+` = v.column2, version = version + 1
				FROM (VALUES %s) AS v WHERE id = v.column1`, renamed)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// generatedNameOfFormat6 is [protocol.FriendlyName] as it was when this migration was released.
func generatedNameOfFormat6(player string) string {
	adjectives := strings.Fields("Bold Brave Bright Calm Clever Cosy Eager Gentle Happy Jolly Keen Lucky Merry Nimble Quick Sunny")
	animals := strings.Fields("Badger Crane Dolphin Falcon Fox Gecko Heron Koala Lynx Otter Owl Panda Puffin Robin Tiger Whale")
	n := int(crc32.ChecksumIEEE([]byte(player)) >> 1)
	return adjectives[n%len(adjectives)] + " " + animals[n/len(adjectives)%len(animals)]
}

// isReservedInFormat6 is [protocol.IsReservedName] with the names that were reserved then.
func isReservedInFormat6(name string) bool {
	reserved := strings.Fields("Easybot Sleepybot Eagerbot Mediumbot Steadybot Craftybot Sharpbot Hardbot Thecrowd Removedplayer Formerplayer " +
		"全场观众 已移出的玩家 已注销的玩家 简单电脑 瞌睡电脑 心急电脑 中等电脑 稳健电脑 机灵电脑 犀利电脑 困难电脑")
	name = strings.ReplaceAll(strings.TrimRight(name, " 0123456789"), " ", "")
	return protocol.DistinctName(name, reserved...) != name
}
