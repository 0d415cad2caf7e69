package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/protocol"
)

// ErrNoTournament says that no tournament has a code.
var ErrNoTournament = protocol.Errorf(protocol.CodeNotFound, "there is no tournament with this code")

// A TournamentHead says which version of a tournament is stored.
type TournamentHead struct {
	Code      string
	Version   int64
	UpdatedMS int64
}

// Tournament reads a tournament's record, unless its version is the known one, and returns the version.
func (s *Store) Tournament(ctx context.Context, code string, known int64, record any) (int64, error) {
	versions, err := collect(ctx, s.db, func(rows *sql.Rows, version *int64) error { return rows.Scan(version, fromJSON{record}) },
		`SELECT version, CASE WHEN version <> $1 THEN record END FROM tournaments WHERE code = $2`, known, code)
	if err != nil {
		return 0, err
	} else if len(versions) == 0 {
		return 0, ErrNoTournament
	}
	return versions[0], nil
}

// SaveTournament stores the version after the given one, where 0 is none. It
// reports false, and changes nothing, if somebody else got there first.
func (s *Store) SaveTournament(ctx context.Context, code string, version int64, status protocol.TournamentStatus, record any) (bool, error) {
	text, err := toJSON(record)
	if err != nil {
		return false, err
	}
	query := `UPDATE tournaments SET version = $2, status = $3, updated_ms = $4, record = $5 WHERE code = $1 AND version + 1 = $2`
	if version == 0 {
		query = `INSERT INTO tournaments (code, version, status, updated_ms, record) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`
	}
	return s.exec(ctx, query, code, version+1, string(status), time.Now().UnixMilli(), text)
}

// DeleteTournament leaves its rooms and games as they are.
func (s *Store) DeleteTournament(ctx context.Context, code string) error {
	_, err := s.exec(ctx, `DELETE FROM tournaments WHERE code = $1`, code)
	return err
}

// Tournaments returns those with a status, the last to change first.
func (s *Store) Tournaments(ctx context.Context, status protocol.TournamentStatus, limit int) ([]TournamentHead, error) {
	return collect(ctx, s.db, func(rows *sql.Rows, h *TournamentHead) error { return rows.Scan(&h.Code, &h.Version, &h.UpdatedMS) },
		`SELECT code, version, updated_ms FROM tournaments WHERE status = $1 ORDER BY updated_ms DESC LIMIT $2`, string(status), limit)
}
