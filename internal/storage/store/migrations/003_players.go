package migrations

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/pressly/goose/v3"
)

const schema3 = `
-- Only people who have chosen a name, taken a seat or a place, or been acted on.
CREATE TABLE players (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL DEFAULT '',
    given_name TEXT NOT NULL DEFAULT '',        -- the host's, which is shown instead
    removed    BOOLEAN NOT NULL DEFAULT FALSE,
    erased     BOOLEAN NOT NULL DEFAULT FALSE,
    stand_in   TEXT NOT NULL DEFAULT '',        -- while they are being erased, the id that replaces theirs
    inherited  BOOLEAN NOT NULL DEFAULT FALSE,  -- the name was gathered from format 1, and has not been set since
    version    BIGINT NOT NULL DEFAULT 1,
    unspread   BOOLEAN NOT NULL DEFAULT FALSE,  -- their rooms and tournaments have yet to hear of this version
    changed_ms BIGINT NOT NULL
);
CREATE INDEX players_changed ON players (changed_ms);
CREATE INDEX players_unspread ON players (id) WHERE unspread;
CREATE INDEX players_moderated ON players (id) WHERE removed OR given_name <> '';
CREATE INDEX players_erased ON players (changed_ms) WHERE erased;

-- Only tokens that are not simply their own player. A device is known by the id that its token gives.
CREATE TABLE devices (
    device TEXT PRIMARY KEY,
    player TEXT NOT NULL         -- '' once it is signed out
);
CREATE INDEX devices_of_player ON devices (player);

CREATE TABLE codes (
    hash       TEXT PRIMARY KEY, -- SHA-256
    player     TEXT NOT NULL,
    expires_ms BIGINT            -- NULL for a recovery code
);
CREATE INDEX codes_of_player ON codes (player);
CREATE UNIQUE INDEX codes_to_recover ON codes (player) WHERE expires_ms IS NULL;

-- The players whom each tournament's head names.
CREATE TABLE entries (
    player     TEXT NOT NULL,
    tournament TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    PRIMARY KEY (player, tournament)
);
CREATE INDEX entries_of_tournament ON entries (tournament);

-- A player is NULL for an empty seat and a bot's, and for a game in play.
ALTER TABLE rooms ADD COLUMN player_o TEXT;
ALTER TABLE rooms ADD COLUMN player_x TEXT;
ALTER TABLE rooms ADD COLUMN status TEXT NOT NULL DEFAULT 'waiting';  -- or playing, finished, closed
ALTER TABLE rooms ADD COLUMN opened_ms BIGINT NOT NULL DEFAULT 0;     -- when it was made, or last came into memory
UPDATE rooms SET opened_ms = updated_ms;
ALTER TABLE games ADD COLUMN player_o TEXT;
ALTER TABLE games ADD COLUMN player_x TEXT;
`

const schema3Ending = `
CREATE INDEX rooms_of_o ON rooms (player_o, opened_ms, code) WHERE player_o IS NOT NULL;
CREATE INDEX rooms_of_x ON rooms (player_x, opened_ms, code) WHERE player_x IS NOT NULL;
CREATE INDEX games_of_o ON games (player_o, id) WHERE player_o IS NOT NULL;
CREATE INDEX games_of_x ON games (player_x, id) WHERE player_x IS NOT NULL;

INSERT INTO players (id, given_name, removed, inherited, changed_ms) SELECT player, name, removed, TRUE, 0 FROM moderation WHERE TRUE
    ON CONFLICT (id) DO UPDATE SET given_name = excluded.given_name, removed = excluded.removed;
DROP TABLE moderation;
ALTER TABLE rating_history DROP COLUMN name;
`

// players is migration 3, which gives each player a row, with a name taken from the existing
// records.
func players() *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, schema3); err != nil {
			return err
		}
		g := &gathering{ctx: ctx, tx: tx, names: map[string]sighting{}}
		for _, step := range []func() error{g.readRatings, g.readGames, g.readTournaments, g.readRooms, g.writePlayers} {
			if err := step(); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, schema3Ending)
		return err
	}
	return goose.NewGoMigration(3, &goose.GoFunc{RunTx: up}, nil)
}

const rowsAtOnce = 500

type oldRow struct {
	key, text string
	ms        int64
}

// inBatches reads a query's rows in batches, and passes each batch to each. The query takes the
// last key read as $1, and selects a key, a text and a time, ordered by the key.
func inBatches(ctx context.Context, tx *sql.Tx, query string, each func([]oldRow) error) error {
	for after := ""; ; {
		batch, err := readBatch(ctx, tx, query, after)
		if err != nil || len(batch) == 0 {
			return err
		}
		if err := each(batch); err != nil {
			return err
		}
		after = batch[len(batch)-1].key
	}
}

func readBatch(ctx context.Context, tx *sql.Tx, query, after string) (batch []oldRow, err error) {
	rows, err := tx.QueryContext(ctx, query+` LIMIT $2`, after, rowsAtOnce)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row oldRow
		if err := rows.Scan(&row.key, &row.text, &row.ms); err != nil {
			return nil, err
		}
		batch = append(batch, row)
	}
	return batch, rows.Err()
}

// execValues runs a statement that has %s where its rows of values go.
func execValues(ctx context.Context, tx *sql.Tx, statement string, rows [][]any) error {
	if len(rows) == 0 {
		return nil
	}
	var tuples []string
	var args []any
	for _, row := range rows {
		var places []string
		for _, value := range row {
			args = append(args, value)
			places = append(places, fmt.Sprint("$", len(args)))
		}
		tuples = append(tuples, "("+strings.Join(places, ", ")+")")
	}
	_, err := tx.ExecContext(ctx, fmt.Sprintf(statement, strings.Join(tuples, ", ")), args...)
	return err
}
