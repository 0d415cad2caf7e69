package store

import (
	"context"
	"database/sql"

	"tttd/internal/storage/hub"
)

// A PickStore keeps the audience's guesses at the winners of a play-off's matches.
type PickStore struct{ *database }

// A Pick is one player's guess at the winner of one match. Side is an index into the match's
// players.
type Pick struct {
	Match  int
	Player string
	Side   int
}

// SetPick stores a pick, in place of the player's earlier pick for that match.
func (s PickStore) SetPick(ctx context.Context, tournament string, pick Pick) error {
	defer s.hub.Publish(hub.Event{Kind: hub.PicksChanged, Tournament: tournament})
	_, err := s.exec(ctx, `INSERT INTO picks (tournament, number, player, side) VALUES ($1, $2, $3, $4)
		ON CONFLICT (tournament, number, player) DO UPDATE SET side = excluded.side`, tournament, pick.Match, pick.Player, pick.Side)
	return err
}

// Picks returns the picks for a tournament's matches, from the match numbered from on.
func (s PickStore) Picks(ctx context.Context, tournament string, from int) ([]Pick, error) {
	scan := func(rows *sql.Rows, p *Pick) error { return rows.Scan(&p.Match, &p.Player, &p.Side) }
	return read(ctx, s.database, scan, `SELECT number, player, side FROM picks WHERE tournament = $1 AND number >= $2`, tournament, from)
}

// TransferPicks gives one player's picks to another, but for those of matches for which the other
// has a pick.
func (s PickStore) TransferPicks(ctx context.Context, from, to string) error {
	_, err := s.exec(ctx, `UPDATE picks SET player = $2 WHERE player = $1
		AND (tournament, number) NOT IN (SELECT tournament, number FROM picks WHERE player = $2)`, from, to)
	return err
}

// DeletePicks deletes the picks for a tournament's matches.
func (s PickStore) DeletePicks(ctx context.Context, tournament string) error {
	_, err := s.exec(ctx, `DELETE FROM picks WHERE tournament = $1`, tournament)
	return err
}
