// Package audience gives the guests who watch an evening's play-off something to do: they pick each
// match's winner, and send reactions to the wall.
package audience

import (
	"context"
	"slices"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// Store is what the audience needs of the database. Package store documents the methods.
type Store interface {
	SetPick(ctx context.Context, tournament string, pick store.Pick) error
	Picks(ctx context.Context, tournament string, from int) ([]store.Pick, error)
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
}

// An Audience stores and reads picks, and passes reactions on. Make one with [New]. It may be used
// from many goroutines, and on many servers, at once.
type Audience struct {
	store       Store
	tournaments *tournament.Records
	reactions
}

// New returns an Audience.
func New(db Store, tournaments *tournament.Records, events *hub.Hub) *Audience {
	return &Audience{db, tournaments, newReactions(events)}
}

var (
	errPicksClosed = &protocol.Error{Code: protocol.CodeConflict, Reason: "picks_closed", Message: "the match has begun, so its picks are closed"}
	errOwnMatch    = protocol.Errorf(protocol.CodeForbidden, "a match's own players do not pick its winner")
)

// takesPicks reports whether a match's winner can still be picked, as it can until the first move.
func takesPicks(m protocol.Match, in room.Record) bool {
	return m.Status != protocol.StatusFinished && in.Game.Number == 1 && in.Game.Made() == 0 && in.Game.Result == nil
}

// Pick stores a guess at a match's winner, in place of the player's earlier guess. It fails with
// conflict after the match's first move.
func (a *Audience) Pick(ctx context.Context, playOff string, pick store.Pick) error {
	t, err := a.tournaments.Live(ctx, playOff)
	if err != nil {
		return err
	}
	index := slices.IndexFunc(t.Matches, func(m protocol.Match) bool { return m.Match == pick.Match && m.Room != nil })
	if index < 0 || pick.Side != 0 && pick.Side != 1 {
		return protocol.Errorf(protocol.CodeBadRequest, `"match" must be a match of the play-off, and "side" 0 or 1`)
	}
	m := t.Matches[index]
	if slices.Contains(m.Players, pick.Player) {
		return errOwnMatch
	}
	rooms, err := a.store.Rooms(ctx, []string{*m.Room})
	if err != nil {
		return err
	}
	if len(rooms) == 0 || !takesPicks(m, rooms[0]) {
		return errPicksClosed
	}
	return a.store.SetPick(ctx, playOff, pick)
}

// A Match is a match of a play-off with its room and its picks.
type Match struct {
	protocol.Match
	Record     room.Record
	TakesPicks bool
	// Split counts the picks for each of the match's players, and Picked has each guesser's side.
	Split  [2]int
	Picked map[string]int
}

// Round returns up to limit matches of a play-off's current round. If there are more, those that
// are still being played come first.
func (a *Audience) Round(ctx context.Context, playOff protocol.Tournament, limit int) ([]Match, error) {
	hub.DependOn(ctx, hub.Pattern{Kind: hub.PicksChanged, Tournament: playOff.Tournament})
	current := slices.DeleteFunc(slices.Clone(playOff.Matches), func(m protocol.Match) bool { return m.Round != playOff.Round || m.Room == nil })
	if len(current) == 0 {
		return nil, nil
	}
	picks, err := a.store.Picks(ctx, playOff.Tournament, current[0].Match)
	if err != nil {
		return nil, err
	}
	if len(current) > limit {
		last := map[protocol.Status]int{protocol.StatusFinished: 1}
		slices.SortStableFunc(current, func(a, b protocol.Match) int { return last[a.Status] - last[b.Status] })
		current = current[:limit]
	}
	var codes []string
	for _, m := range current {
		codes = append(codes, *m.Room)
	}
	rooms, err := a.store.Rooms(ctx, codes)
	var round []Match
	for _, m := range current {
		if index := slices.IndexFunc(rooms, func(r room.Record) bool { return r.Code == *m.Room }); index >= 0 {
			round = append(round, withPicks(m, rooms[index], picks))
		}
	}
	return round, err
}

func withPicks(m protocol.Match, in room.Record, picks []store.Pick) Match {
	match := Match{Match: m, Record: in, TakesPicks: takesPicks(m, in), Picked: map[string]int{}}
	for _, pick := range picks {
		if pick.Match == m.Match {
			match.Split[pick.Side]++
			match.Picked[pick.Player] = pick.Side
		}
	}
	return match
}
