package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A PlayerStore keeps players' names and faces, their devices and codes, and erases players.
type PlayerStore struct{ *database }

// A Player is a person's row. Somebody who has none has only an ID.
type Player struct {
	ID string
	// Name is their own, or "". GivenName, if set, is the host's.
	Name, GivenName string
	// NamedMS is the Unix time at which either last changed, or 0.
	NamedMS int64
	// Face is 0 until they choose one.
	Face            int
	Removed, Erased bool
	// StandIn is set while they are being erased: the id that replaces theirs in every record.
	StandIn string
	// Version is raised by each change. It is 0 if there is no row.
	Version int64
}

const selectPlayers = `SELECT id, name, given_name, removed, erased, stand_in, version, face, named_ms FROM players `

func scanPlayer(rows *sql.Rows, p *Player) error {
	return rows.Scan(&p.ID, &p.Name, &p.GivenName, &p.Removed, &p.Erased, &p.StandIn, &p.Version, &p.Face, &p.NamedMS)
}

// Player returns somebody's row.
func (s PlayerStore) Player(ctx context.Context, id string) (Player, error) {
	p, err := first(read(ctx, s.database, scanPlayer, selectPlayers+`WHERE id = $1`, id))
	p.ID = id
	return p, err
}

// Players returns the rows that there are for some ids.
func (s PlayerStore) Players(ctx context.Context, ids []string) ([]Player, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return read(ctx, s.database, scanPlayer, selectPlayers+`WHERE id IN (`+placeholders(1, len(ids))+`)`, arguments(ids)...)
}

// RemovedPlayers returns those whom the host has barred, in the order of their ids.
func (s PlayerStore) RemovedPlayers(ctx context.Context) ([]Player, error) {
	return read(ctx, s.database, scanPlayer, selectPlayers+`WHERE (removed OR given_name <> '') AND removed ORDER BY id`) // as the index has it
}

// ChangedPlayers returns the ids of those whose row or devices changed after a time.
func (s PlayerStore) ChangedPlayers(ctx context.Context, after time.Time) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT id FROM players WHERE changed_ms > $1`, after.UnixMilli())
}

// FindPlayers returns the first that match, the last to change first. The test is not SQL, whose letter case differs by database.
func (s PlayerStore) FindPlayers(ctx context.Context, matches func(Player) bool, limit int) (found []Player, err error) {
	rows, err := s.db.QueryContext(ctx, selectPlayers+`ORDER BY changed_ms DESC`)
	if err != nil {
		return nil, s.noteDamage(err)
	}
	defer rows.Close()
	for len(found) < limit && rows.Next() {
		var p Player
		if err := scanPlayer(rows, &p); err != nil {
			return nil, err
		}
		if matches(p) {
			found = append(found, p)
		}
	}
	return found, s.noteDamage(rows.Err())
}

// changePlayer runs an insertion that takes the id and the time first, and ends in the assignments for an existing row.
func (s PlayerStore) changePlayer(ctx context.Context, id, insert, assignments string, args ...any) error {
	_, err := s.exec(ctx, insert+` ON CONFLICT (id) DO UPDATE SET version = players.version + 1, changed_ms = $2`+assignments,
		append([]any{id, time.Now().UnixMilli()}, args...)...)
	s.hub.Publish(hub.Event{Kind: hub.PlayerChanged, Player: id})
	return err
}

// TouchPlayer gives a player a row if they have none, and has those who follow them read it again.
func (s PlayerStore) TouchPlayer(ctx context.Context, id string) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms) VALUES ($1, $2)`, ``)
}

// SetName changes a player's own name, unless they are being erased.
func (s PlayerStore) SetName(ctx context.Context, id, name string) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, named_ms, name) VALUES ($1, $2, $2, $3)`,
		`, name = $3, named_ms = $2, erased = FALSE WHERE players.stand_in = ''`, name)
}

// SetFace is like [PlayerStore.SetName].
func (s PlayerStore) SetFace(ctx context.Context, id string, face int) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, face) VALUES ($1, $2, $3)`, `, face = $3 WHERE players.stand_in = ''`, face)
}

// Moderate stores the fields of a change that are set. renames says that it gives the player another name than they are shown under.
func (s PlayerStore) Moderate(ctx context.Context, id string, change protocol.PlayerChange, renames bool) error {
	defer s.hub.Publish(hub.Event{Kind: hub.HostDecided})
	defer s.hub.Publish(hub.Event{Kind: hub.RatingsChanged}) // a removal hides theirs
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, named_ms, given_name, removed, unspread)
		VALUES ($1, $2, $2, coalesce($3, ''), coalesce($4, FALSE), TRUE)`,
		`, given_name = coalesce($3, players.given_name), removed = coalesce($4, players.removed),
		named_ms = CASE WHEN $5 THEN $2 ELSE players.named_ms END, unspread = TRUE`, change.Name, change.Removed, renames)
}

// UnspreadPlayers returns the ids of those whose records have yet to follow a removal, its undoing or an erasure.
func (s PlayerStore) UnspreadPlayers(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT id FROM players WHERE unspread`)
}

// NoteSpread records that a version has been heard of everywhere, which ends an erasure. It reports false if there is a later one.
func (s PlayerStore) NoteSpread(ctx context.Context, p Player) (bool, error) {
	if p.StandIn != "" {
		if err := s.noteErasure(ctx); err != nil {
			return false, err
		}
	}
	current, err := s.exec(ctx, `UPDATE players SET unspread = FALSE, stand_in = '' WHERE id = $1 AND version = $2`, p.ID, p.Version)
	if p.StandIn != "" {
		s.hub.Publish(hub.Event{Kind: hub.PlayerChanged, Player: p.ID})
		s.hub.Publish(hub.Event{Kind: hub.PlayerErased})
	}
	return current, err
}
