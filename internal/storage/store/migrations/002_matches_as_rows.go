package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"
)

// schema2 is the SQL of migration 2. Its two renamed columns lock out a node of format 1 that was
// paused or cut off during the upgrade. That node can then take no lease, claim no room, and read
// no tournament, whose matches it would think lost.
const schema2 = `
ALTER TABLE nodes RENAME COLUMN expires_ms TO lease_ends_ms;

-- The head is a tournament without its matches, as JSON. head_version is the version at which it last changed.
ALTER TABLE tournaments RENAME COLUMN record TO head;
ALTER TABLE tournaments ADD COLUMN head_version BIGINT NOT NULL DEFAULT 1;

CREATE TABLE matches (
    tournament TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    number     BIGINT NOT NULL,  -- from 1
    version    BIGINT NOT NULL,  -- the tournament's, when this match last changed
    open_room  TEXT,             -- its room, while that may have a game in play
    record     TEXT NOT NULL,    -- JSON
    PRIMARY KEY (tournament, number)
);
CREATE INDEX matches_changed ON matches (tournament, version);
CREATE INDEX matches_open ON matches (open_room, tournament) WHERE open_room IS NOT NULL;

-- Raised whenever the waiting player asks again, so that they are not passed over for having been away before that.
ALTER TABLE match_queue ADD COLUMN asks BIGINT NOT NULL DEFAULT 0;
`

// An OlderNodesError says that a cluster cannot be upgraded yet, because nodes of an older tttd are
// still running.
type OlderNodesError struct{ Addresses string }

func (e *OlderNodesError) Error() string {
	return fmt.Sprintf("an older tttd is running at %s, and cannot share a database with this one. Nothing was changed. "+
		"Stop every older node, then start the new ones; a node that was killed counts as running for 10 s", e.Addresses)
}

// matchesAsRows is migration 2, which moves each tournament's matches into rows of their own.
func matchesAsRows(dialect goose.Dialect) *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if dialect == goose.DialectPostgres {
			if err := refuseBesideOlderNodes(ctx, tx); err != nil {
				return err
			}
		}
		if _, err := tx.ExecContext(ctx, schema2); err != nil {
			return err
		}
		return splitTournaments(ctx, tx)
	}
	return goose.NewGoMigration(2, &goose.GoFunc{RunTx: up}, nil)
}

func refuseBesideOlderNodes(ctx context.Context, tx *sql.Tx) error {
	// The lock keeps a node from taking a lease between this check and the renaming.
	if _, err := tx.ExecContext(ctx, `LOCK TABLE nodes`); err != nil {
		return err
	}
	var addresses sql.NullString
	err := tx.QueryRowContext(ctx, `SELECT string_agg(address, ', ' ORDER BY address) FROM nodes
		WHERE expires_ms > extract(epoch FROM now()) * 1000`).Scan(&addresses)
	if err == nil && addresses.Valid {
		return &OlderNodesError{addresses.String}
	}
	return err
}

// splitTournaments moves the matches out of every tournament's record. It reads one tournament at a
// time, as each may be a megabyte.
func splitTournaments(ctx context.Context, tx *sql.Tx) error {
	for code := ""; ; {
		var record string
		err := tx.QueryRowContext(ctx, `SELECT code, head FROM tournaments WHERE code > $1 ORDER BY code LIMIT 1`, code).Scan(&code, &record)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := splitTournament(ctx, tx, code, []byte(record)); err != nil {
			return fmt.Errorf("tournament %s: %w", code, err)
		}
	}
}

func splitTournament(ctx context.Context, tx *sql.Tx, code string, record []byte) error {
	var head map[string]json.RawMessage
	var texts struct{ Matches []json.RawMessage }
	var rooms struct {
		Matches []struct {
			Room string `json:"room"`
			Open bool   `json:"room_open"`
		}
	}
	if errors.Join(json.Unmarshal(record, &head), json.Unmarshal(record, &texts), json.Unmarshal(record, &rooms)) != nil {
		return nil //nolint:nilerr // It could not be read before either. It is kept as it is, and stops nothing else.
	}
	for i, match := range rooms.Matches {
		_, err := tx.ExecContext(ctx, `INSERT INTO matches (tournament, number, version, open_room, record) VALUES ($1, $2, 1, $3, $4)`,
			code, i+1, sql.NullString{String: match.Room, Valid: match.Open}, string(texts.Matches[i]))
		if err != nil {
			return err
		}
	}
	delete(head, "matches")
	text, err := json.Marshal(head)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE tournaments SET head = $1 WHERE code = $2`, string(text), code)
	return err
}
