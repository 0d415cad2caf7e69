package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A TournamentStore keeps tournaments and their matches, as JSON that it does not interpret.
type TournamentStore struct{ *database }

// ErrNoTournament says that no tournament has the given code.
var ErrNoTournament = protocol.Errorf(protocol.CodeNotFound, "there is no tournament with this code")

// These statuses exist only in the store, and are not part of the protocol. A draft is a play-off
// that has yet to start.
const (
	TournamentDeleted protocol.TournamentStatus = "deleted"
	TournamentDraft   protocol.TournamentStatus = "draft"
)

// A TournamentRow is one version of a tournament, with only the parts that differ from an earlier
// version.
type TournamentRow struct {
	Code string
	// Version is raised by each change, from 1.
	Version   int64
	Status    protocol.TournamentStatus
	UpdatedMS int64
	// Head is the JSON of the whole tournament except its matches, or "" if that has not changed.
	Head    string
	Matches []MatchRow
	// Listed allows the tournament in public lists, and ByHost says that the server's host made it.
	// Both are written once, and not read back.
	Listed, ByHost bool
	// These lists of players are only for writing. Entered and Left are added to and removed from
	// the index behind [TournamentStore.TournamentsOf]. Each player in Concerned gets a
	// [hub.NewsForPlayer] event.
	Entered, Left, Concerned []string
	// Renamed has the players whose name in this tournament has changed. Each gets a
	// [hub.PlayerChanged] event.
	Renamed []string
}

// A MatchRow is one match of a tournament.
type MatchRow struct {
	Number int
	// OpenRoom is the match's room while that may have a game in play, and otherwise "". It is
	// written, but not read back.
	OpenRoom string
	Record   string
}

// matchesPerPart is the most matches that [TournamentStore.ReadTournament] passes on at a time,
// which bounds the memory that reading a tournament takes.
const matchesPerPart = 1000

// ReadTournament reads what has changed in a tournament since a version, or the whole tournament if
// since is 0. It fails with [ErrNoTournament].
//
// The result is passed to take in parts, until take returns false. All parts are from one snapshot,
// the first part has [TournamentRow.Head], and matches come in order. take must not use the store.
func (s TournamentStore) ReadTournament(ctx context.Context, code string, since int64, take func(TournamentRow) (more bool)) error {
	number := `number`
	if since > 0 {
		number += ` + 0` // or SQLite would read every match for the sake of their order
	}
	// One statement sees one moment, so the head and the matches agree. The head is numbered 0.
	rows, err := s.reader.QueryContext(ctx, `
		SELECT 0, CASE WHEN head_written_in > $2 THEN head ELSE '' END, version, status, updated_ms FROM tournaments WHERE code = $1
		UNION ALL
		SELECT `+number+`, record, 0, '', 0 FROM matches WHERE tournament = $1 AND version > $2
		ORDER BY 1`, code, since)
	if err != nil {
		return s.noteDamage(err)
	}
	defer rows.Close()
	if !rows.Next() {
		if err := s.noteDamage(rows.Err()); err != nil {
			return err
		}
		return ErrNoTournament
	}
	part, ignored := TournamentRow{Code: code}, new(any)
	err = rows.Scan(ignored, &part.Head, &part.Version, &part.Status, &part.UpdatedMS)
	for err == nil && rows.Next() {
		if len(part.Matches) == matchesPerPart {
			if !take(part) {
				return nil
			}
			part.Head, part.Matches = "", nil
		}
		var m MatchRow
		err = rows.Scan(&m.Number, &m.Record, ignored, ignored, ignored)
		part.Matches = append(part.Matches, m)
	}
	if err = errors.Join(err, s.noteDamage(rows.Err())); err == nil {
		take(part)
	}
	return err
}

// Tournament is like [TournamentStore.ReadTournament], but returns all the parts as one row.
func (s TournamentStore) Tournament(ctx context.Context, code string, since int64) (whole TournamentRow, err error) {
	err = s.ReadTournament(ctx, code, since, func(part TournamentRow) bool {
		part.Head, part.Matches = whole.Head+part.Head, append(whole.Matches, part.Matches...)
		whole = part
		return true
	})
	return whole, err
}

// Matches returns up to limit of a tournament's matches in order, starting at the number from.
func (s TournamentStore) Matches(ctx context.Context, code string, from, limit int) ([]MatchRow, error) {
	scan := func(rows *sql.Rows, m *MatchRow) error { return rows.Scan(&m.Number, &m.Record) }
	return read(ctx, s.database, scan, `SELECT number, record FROM matches WHERE tournament = $1 AND number >= $2 ORDER BY number LIMIT $3`, code, from, limit)
}

// CreateTournament stores a new tournament, without matches, as version 1. It reports false if the
// code is taken.
func (s TournamentStore) CreateTournament(ctx context.Context, row TournamentRow) (bool, error) {
	created, err := s.exec(ctx, `INSERT INTO tournaments (code, version, status, updated_ms, head, head_written_in, listed, by_host)
		VALUES ($1, 1, $2, $3, $4, 1, $5, $6) ON CONFLICT DO NOTHING`, row.Code, string(row.Status), row.UpdatedMS, row.Head, row.Listed, row.ByHost)
	if !created {
		return false, err
	}
	defer s.publishTournament(row)
	return true, s.backend.write(ctx, func(ctx context.Context, q querier) error { return saveEntries(ctx, q, row) })
}

// SaveTournament stores the next version of a tournament atomically, by compare-and-swap. It
// reports false, and changes nothing, unless the stored version is row.Version - 1.
func (s TournamentStore) SaveTournament(ctx context.Context, row TournamentRow) (bool, error) {
	saved, err := s.backend.saveTournament(ctx, row)
	if saved || err != nil { // a write that failed may have gone through
		s.publishTournament(row)
	}
	return saved, s.observe(saved, err)
}

// updateTournament updates a tournament's own row if its stored version is the one before. It
// begins a save on both SQLite and PostgreSQL, and takes [TournamentRow.arguments].
const updateTournament = `UPDATE tournaments SET version = $2, status = $3, updated_ms = $4,
		head = coalesce(nullif($5, ''), head), head_written_in = CASE WHEN $5 = '' THEN head_written_in ELSE $2 END
	WHERE code = $1 AND version + 1 = $2`

const replaceMatch = ` ON CONFLICT (tournament, number) DO UPDATE
	SET version = excluded.version, open_room = excluded.open_room, record = excluded.record`

func (row TournamentRow) arguments() []any {
	return []any{row.Code, row.Version, string(row.Status), row.UpdatedMS, row.Head}
}

func (s TournamentStore) publishTournament(row TournamentRow) {
	s.hub.Publish(hub.Event{Kind: hub.TournamentChanged, Tournament: row.Code})
	for _, player := range row.Concerned {
		s.hub.Publish(hub.Event{Kind: hub.NewsForPlayer, Player: player})
	}
	for _, player := range row.Renamed {
		s.hub.Publish(hub.Event{Kind: hub.PlayerChanged, Player: player})
	}
	if row.Head != "" {
		s.hub.Publish(hub.Event{Kind: hub.TournamentListChanged, Tournament: row.Code})
	}
}

// A TournamentSearch selects the tournaments with one status, most recently changed first.
type TournamentSearch struct {
	Status                            protocol.TournamentStatus
	Limit                             int
	OnlyListed, OnlyHosts, HostsFirst bool
	ChangedAfter                      time.Time
	// After is the code of the last tournament on the previous page, or "" for the first page.
	After string
}

// TournamentHeads returns the tournaments that a search selects, without their matches.
func (s TournamentStore) TournamentHeads(ctx context.Context, search TournamentSearch) ([]TournamentRow, error) {
	scan := func(rows *sql.Rows, t *TournamentRow) error {
		return rows.Scan(&t.Code, &t.Version, &t.Status, &t.UpdatedMS, &t.Head)
	}
	query := `SELECT code, version, status, updated_ms, head FROM tournaments
		WHERE status = $1 AND updated_ms > $2 AND (listed OR NOT $3) AND (by_host OR NOT $4)`
	args := []any{string(search.Status), search.ChangedAfter.UnixMilli(), search.OnlyListed, search.OnlyHosts, search.Limit}
	if search.After != "" {
		query += ` AND (updated_ms, code) < (SELECT updated_ms, code FROM tournaments WHERE code = $6)`
		args = append(args, search.After)
	}
	query += ` ORDER BY `
	if search.HostsFirst {
		query += `by_host DESC, `
	}
	return read(ctx, s.database, scan, query+`updated_ms DESC, code DESC LIMIT $5`, args...)
}

// TournamentsOf returns the codes of the tournaments in which a player has a part, as an entrant or
// the organiser. Only tournaments with one of the given statuses are included.
func (s TournamentStore) TournamentsOf(ctx context.Context, player string, statuses ...protocol.TournamentStatus) ([]string, error) {
	args := []any{player}
	for _, status := range statuses {
		args = append(args, string(status))
	}
	return read(ctx, s.database, scanValue[string], `SELECT tournament FROM entries WHERE player = $1
		AND (SELECT status FROM tournaments WHERE code = tournament) IN (`+placeholders(2, len(statuses))+`) ORDER BY tournament`, args...)
}

// Progress is a fingerprint of a tournament's state. It differs whenever the tournament, or the
// room of one of its open matches, has changed.
type Progress struct {
	Tournament       string
	Version, RoomSeq int64
}

// TournamentsInProgress returns a [Progress] for every tournament that is running, is a play-off
// yet to start, or has a match whose room may have a game in play.
func (s TournamentStore) TournamentsInProgress(ctx context.Context) ([]Progress, error) {
	scan := func(rows *sql.Rows, p *Progress) error { return rows.Scan(&p.Tournament, &p.Version, &p.RoomSeq) }
	return read(ctx, s.database, scan, `SELECT code, max(version), CAST(sum(seq) AS BIGINT) FROM (
			SELECT code, version, 0 AS seq FROM tournaments WHERE status IN ('running', 'draft')
			UNION ALL
			SELECT m.tournament, m.version, coalesce(r.seq + 1, 0) FROM matches m LEFT JOIN rooms r ON r.code = m.open_room
			WHERE m.open_room IS NOT NULL
		) AS parts GROUP BY code`)
}

// CountRunningTournaments returns how many tournaments are running, for the metrics.
func (s TournamentStore) CountRunningTournaments(ctx context.Context) (int, error) {
	return first(read(ctx, s.database, scanValue[int], `SELECT count(*) FROM tournaments WHERE status = 'running'`))
}
