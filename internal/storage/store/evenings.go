package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/internal/storage/hub"
)

// An EveningStore keeps evenings, the host's programmes for parties, as JSON that it does not
// interpret.
type EveningStore struct{ *database }

// An EveningRow is one version of an evening. Record is the evening as JSON, and the other fields
// repeat parts of Record for searching.
type EveningRow struct {
	Code string
	// Version is raised by each change, from 1.
	Version int64
	Record  string
	// PlayOff is the code of the play-off tournament, and CrowdRoom that of the room where the
	// crowd plays the champion. They and the fields below are written, but not read back.
	PlayOff, CrowdRoom string
	BeganMS            int64
	// IsOn is set until the evening's programme is over. IsPending is set while the programme's
	// latest step, such as the play-off, is stored but not yet carried out.
	IsOn, IsPending bool
}

const selectEvenings = `SELECT code, version, record FROM evenings `

func scanEvening(rows *sql.Rows, e *EveningRow) error {
	return rows.Scan(&e.Code, &e.Version, &e.Record)
}

// CreateEvening stores a new evening as version 1. It reports false if another evening is on, or if
// a tournament or an evening already has the code.
func (s EveningStore) CreateEvening(ctx context.Context, e EveningRow) (bool, error) {
	defer s.publishEvening(e.Code)
	return s.exec(ctx, `INSERT INTO evenings (code, version, record, began_ms, updated_ms, is_on, is_pending)
		SELECT CAST($1 AS TEXT), 1, CAST($2 AS TEXT), CAST($3 AS BIGINT), CAST($3 AS BIGINT), TRUE, TRUE
		WHERE NOT EXISTS (SELECT 1 FROM tournaments WHERE code = $1) ON CONFLICT DO NOTHING`, e.Code, e.Record, e.BeganMS)
}

// SaveEvening stores the next version of an evening, by compare-and-swap. It reports false, and
// changes nothing, unless the stored version is e.Version - 1.
func (s EveningStore) SaveEvening(ctx context.Context, e EveningRow) (bool, error) {
	defer s.publishEvening(e.Code)
	return s.exec(ctx, `UPDATE evenings SET version = $2, record = $3, play_off = nullif($4, ''), crowd_room = nullif($5, ''),
		is_on = $6, is_pending = $7, updated_ms = $8 WHERE code = $1 AND version + 1 = $2`,
		e.Code, e.Version, e.Record, e.PlayOff, e.CrowdRoom, e.IsOn, e.IsPending, time.Now().UnixMilli())
}

// DeleteEvening deletes an evening's row. It publishes [hub.Sweep], as any list may have had the
// evening or one of its games.
func (s EveningStore) DeleteEvening(ctx context.Context, code string) error {
	defer s.hub.Publish(hub.Event{Kind: hub.Sweep})
	defer s.publishEvening(code)
	_, err := s.exec(ctx, `DELETE FROM evenings WHERE code = $1`, code)
	return err
}

func (s EveningStore) publishEvening(code string) {
	s.hub.Publish(hub.Event{Kind: hub.EveningChanged, Tournament: code})
}

// EveningWith returns the party evening that has a tournament as its main tournament (the arena) or
// as its play-off, or the zero row.
func (s EveningStore) EveningWith(ctx context.Context, tournament string) (EveningRow, error) {
	return first(read(ctx, s.database, scanEvening, selectEvenings+`WHERE code = $1 OR play_off = $1`, tournament))
}

// EveningWithRoom returns the evening whose game against the champion is played in a room, or the
// zero row.
func (s EveningStore) EveningWithRoom(ctx context.Context, room string) (EveningRow, error) {
	return first(read(ctx, s.database, scanEvening, selectEvenings+`WHERE crowd_room = $1`, room))
}

// LatestEvening returns the evening that is on, or else the last evening to begin. It returns the
// zero row if there has been no evening.
func (s EveningStore) LatestEvening(ctx context.Context) (EveningRow, error) {
	return first(read(ctx, s.database, scanEvening, selectEvenings+`ORDER BY is_on DESC, began_ms DESC LIMIT 1`))
}

// PendingEvenings returns the evenings whose latest programme step, such as the play-off, is stored
// but not yet carried out.
func (s EveningStore) PendingEvenings(ctx context.Context) ([]EveningRow, error) {
	return read(ctx, s.database, scanEvening, selectEvenings+`WHERE is_pending`)
}

// EveningsOf returns the party evenings whose main tournament a player has entered or organised,
// newest first.
func (s EveningStore) EveningsOf(ctx context.Context, player string, limit int) ([]EveningRow, error) {
	return read(ctx, s.database, scanEvening, selectEvenings+`WHERE code IN (SELECT tournament FROM entries WHERE player = $1)
		ORDER BY began_ms DESC LIMIT $2`, player, limit)
}
