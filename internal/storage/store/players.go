package store

import (
	"context"
	"database/sql"
	"time"

	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A PlayerStore keeps players' names and faces, their devices, and their link and recovery codes.
// It also has the steps of erasing a player.
type PlayerStore struct{ *database }

// A Player is a person's row in the table of players. For a person with no row, only ID is set.
type Player struct {
	ID string
	// Name is the name that the player chose, or "". GivenName, if set, is a name that the host has
	// given the player, which is shown instead.
	Name, GivenName string
	// NamedMS is when Name or GivenName last changed, in Unix milliseconds, or 0.
	NamedMS int64
	// Face is the picture that the player chose, or 0.
	Face            int
	Removed, Erased bool
	// StandIn is set while the player is being erased. It is the anonymous id that replaces the
	// player's id in every record.
	StandIn string
	// Version is raised by each change. It is 0 if there is no row.
	Version int64
}

const selectPlayers = `SELECT id, name, given_name, removed, erased, stand_in, version, face, named_ms FROM players `

func scanPlayer(rows *sql.Rows, p *Player) error {
	return rows.Scan(&p.ID, &p.Name, &p.GivenName, &p.Removed, &p.Erased, &p.StandIn, &p.Version, &p.Face, &p.NamedMS)
}

// Player returns a player's row. If there is no row, only ID is set.
func (s PlayerStore) Player(ctx context.Context, id string) (Player, error) {
	p, err := first(read(ctx, s.database, scanPlayer, selectPlayers+`WHERE id = $1`, id))
	p.ID = id
	return p, err
}

// Players returns the rows of some players, in no order. It leaves out players who have no row.
func (s PlayerStore) Players(ctx context.Context, ids []string) ([]Player, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return read(ctx, s.database, scanPlayer, selectPlayers+`WHERE id IN (`+placeholders(1, len(ids))+`)`, arguments(ids)...)
}

// RemovedPlayers returns the players whom the host has barred, in the order of their ids.
func (s PlayerStore) RemovedPlayers(ctx context.Context) ([]Player, error) {
	// The redundant condition repeats that of a partial index, so that the query can use the index.
	return read(ctx, s.database, scanPlayer, selectPlayers+`WHERE (removed OR given_name <> '') AND removed ORDER BY id`)
}

// ChangedPlayers returns the ids of the players whose row or devices changed after a time.
func (s PlayerStore) ChangedPlayers(ctx context.Context, after time.Time) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT id FROM players WHERE changed_ms > $1`, after.UnixMilli())
}

// FindPlayers returns up to limit players who match, most recently changed first. Matching is done
// in Go, as SQLite and PostgreSQL treat letter case differently.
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

// changePlayer upserts a player's row, raises its version, and publishes PlayerChanged. insert is
// the INSERT for a new row, and assignments continues the SET clause for an existing row. In both,
// $1 is the id, $2 is the time, and args follow.
func (s PlayerStore) changePlayer(ctx context.Context, id, insert, assignments string, args ...any) error {
	_, err := s.exec(ctx, insert+` ON CONFLICT (id) DO UPDATE SET version = players.version + 1, changed_ms = $2`+assignments,
		append([]any{id, time.Now().UnixMilli()}, args...)...)
	s.hub.Publish(hub.Event{Kind: hub.PlayerChanged, Player: id})
	return err
}

// TouchPlayer marks a player as changed, so that subscribers read the player again. It creates the
// row if there is none.
func (s PlayerStore) TouchPlayer(ctx context.Context, id string) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms) VALUES ($1, $2)`, ``)
}

// SetName changes the name that a player chose. It does nothing while the player is being erased.
func (s PlayerStore) SetName(ctx context.Context, id, name string) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, named_ms, name) VALUES ($1, $2, $2, $3)`,
		`, name = $3, named_ms = $2, erased = FALSE WHERE players.stand_in = ''`, name)
}

// SetFace changes the picture that a player chose. It does nothing while the player is being
// erased.
func (s PlayerStore) SetFace(ctx context.Context, id string, face int) error {
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, face) VALUES ($1, $2, $3)`, `, face = $3 WHERE players.stand_in = ''`, face)
}

// Moderate stores the host's renaming or removal of a player, and leaves the change's nil fields as
// they are. renames says that the name under which the player is shown will change. The player is
// then among [PlayerStore.PlayersToPropagate].
func (s PlayerStore) Moderate(ctx context.Context, id string, change protocol.PlayerChange, renames bool) error {
	defer s.hub.Publish(hub.Event{Kind: hub.HostSettingsChanged})
	defer s.hub.Publish(hub.Event{Kind: hub.RatingsChanged}) // a removal hides theirs
	return s.changePlayer(ctx, id, `INSERT INTO players (id, changed_ms, named_ms, given_name, removed, unspread)
		VALUES ($1, $2, $2, coalesce($3, ''), coalesce($4, FALSE), TRUE)`,
		`, given_name = coalesce($3, players.given_name), removed = coalesce($4, players.removed),
		named_ms = CASE WHEN $5 THEN $2 ELSE players.named_ms END, unspread = TRUE`, change.Name, change.Removed, renames)
}

// PlayersToPropagate returns the ids of the players whose moderation or erasure is stored in their
// row, but has yet to be spread: applied to their rooms, tournaments and other records.
func (s PlayerStore) PlayersToPropagate(ctx context.Context) ([]string, error) {
	return read(ctx, s.database, scanValue[string], `SELECT id FROM players WHERE unspread`)
}

// MarkPropagated records that a player's moderation or erasure, as of p.Version, has been applied
// to their rooms, tournaments and other records. That completes an erasure. It reports false if the
// player has changed again since.
func (s PlayerStore) MarkPropagated(ctx context.Context, p Player) (bool, error) {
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

// DeletePlayers deletes players' rows, and nothing that refers to them. It is for made-up guests,
// who have a row only if the host has renamed or removed them.
func (s PlayerStore) DeletePlayers(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	defer s.hub.Publish(hub.Event{Kind: hub.HostSettingsChanged})
	_, err := s.exec(ctx, `DELETE FROM players WHERE id IN (`+placeholders(1, len(ids))+`)`, arguments(ids)...)
	return err
}
