package migrations

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"
)

const schema9 = `
CREATE TABLE evenings (
    code       TEXT PRIMARY KEY, -- its arena's, which is made after this row
    version    BIGINT NOT NULL,  -- raised by each change, which is conditional on it
    record     TEXT NOT NULL,    -- JSON, of which the other columns repeat parts
    play_off   TEXT,
    crowd_room TEXT,
    began_ms   BIGINT NOT NULL,
    updated_ms BIGINT NOT NULL,
    is_on      BOOLEAN NOT NULL,
    is_pending BOOLEAN NOT NULL
);
CREATE UNIQUE INDEX evenings_one_is_on ON evenings (is_on) WHERE is_on;
CREATE INDEX evenings_latest ON evenings (is_on, began_ms);
CREATE INDEX evenings_of_play_off ON evenings (play_off);
CREATE INDEX evenings_of_crowd_room ON evenings (crowd_room);
`

// evenings is migration 9, which gives each party evening a record of its own. In format 8, how far
// an evening has got is the field "step" of its arena tournament, or of its play-off.
func evenings() *goose.Migration {
	up := func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, schema9); err != nil {
			return err
		}
		heads, err := readLinkedHeads(ctx, tx)
		if err != nil {
			return err
		}
		var current string
		err = tx.QueryRowContext(ctx, `DELETE FROM settings WHERE name = 'evening' RETURNING value`).Scan(&current)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		dropUnstartedPlayOffs(heads)
		for _, h := range heads {
			if h.Step == "" || h.PlayOffOf != "" || h.Status == "deleted" {
				continue
			}
			if err := insertEvening(ctx, tx, h, heads[h.PlayOff], h.Code == current); err != nil {
				return fmt.Errorf("evening %s: %w", h.Code, err)
			}
		}
		return writeLinkedHeads(ctx, tx, heads)
	}
	return goose.NewGoMigration(9, &goose.GoFunc{RunTx: up}, nil)
}

// A linkedHead is the stored JSON, without matches, of a tournament that records how far a party
// evening has got, has a play-off, or is a play-off.
type linkedHead struct {
	Code, Status, Step, Announcement string
	Settings                         json.RawMessage
	PlayOff                          string `json:"play_off"`
	PlayOffOf                        string `json:"play_off_of"`
	CrowdRoom                        string `json:"crowd_room"`

	whole     object
	updatedMS int64
}

func readLinkedHeads(ctx context.Context, tx *sql.Tx) (map[string]*linkedHead, error) {
	heads := map[string]*linkedHead{}
	const query = `SELECT code, head, updated_ms FROM tournaments
		WHERE code > $1 AND (head LIKE '%"step":%' OR head LIKE '%"play_off%') ORDER BY code`
	return heads, inBatches(ctx, tx, query, func(rows []oldRow) error {
		for _, row := range rows {
			if h := (&linkedHead{updatedMS: row.ms}); decode(row.text, h, &h.whole) {
				heads[row.key] = h
			}
		}
		return nil
	})
}

// dropUnstartedPlayOffs marks as deleted the play-offs that a crash has left open and empty, so
// that their tournaments can have another play-off.
func dropUnstartedPlayOffs(heads map[string]*linkedHead) {
	for _, h := range heads {
		if h.PlayOffOf == "" || h.Status != "open" {
			continue
		}
		h.Status = "deleted"
		h.whole.set("status", h.Status)
		if first := heads[h.PlayOffOf]; first != nil && first.PlayOff == h.Code {
			first.PlayOff = ""
			delete(first.whole, "play_off")
		}
	}
}

// insertEvening stores the party evening that an arena tournament belongs to. How far the evening
// has got (its step) comes from the play-off if that records it, or else from the arena. Only the
// host's current evening can still be on.
func insertEvening(ctx context.Context, tx *sql.Tx, arena, playOff *linkedHead, isCurrent bool) error {
	latest, playOffCode := arena, ""
	if playOff != nil && playOff.Step != "" && playOff.Status != "deleted" {
		latest, playOffCode = playOff, playOff.Code
	}
	step := latest.Step
	if !isCurrent {
		step = "over"
	}
	record := object{}
	for key, value := range map[string]any{
		"code": arena.Code, "settings": arena.Settings, "steps": []string{step}, "began_ms": arena.updatedMS, "step_ms": latest.updatedMS,
		"play_off": playOffCode, "crowd_room": latest.CrowdRoom, "announcement": latest.Announcement, "is_pending": isCurrent,
	} {
		record.set(key, value)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO evenings (code, version, record, play_off, crowd_room, began_ms, updated_ms, is_on, is_pending)
		VALUES ($1, 1, $2, nullif($3, ''), nullif($4, ''), $5, $6, $7, $8)`,
		arena.Code, record.String(), playOffCode, latest.CrowdRoom, arena.updatedMS, latest.updatedMS, step != "over", isCurrent)
	return err
}

// writeLinkedHeads writes the tournaments' JSON back, without the fields that have moved to the
// table of evenings.
func writeLinkedHeads(ctx context.Context, tx *sql.Tx, heads map[string]*linkedHead) error {
	for code, h := range heads {
		if h.Step != "" {
			for _, key := range []string{"step", "announcement", "announced_by", "crowd_room"} {
				delete(h.whole, key)
			}
		}
		if _, err := tx.ExecContext(ctx, `UPDATE tournaments SET head = $1, status = $2 WHERE code = $3`, h.whole.String(), h.Status, code); err != nil {
			return err
		}
	}
	return nil
}
