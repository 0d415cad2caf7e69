// Package call works out a player's calls. A call is anything that waits for the player: a match, a
// move, an offer, a challenge, or an unseen result.
//
// Calls are never stored. They are worked out from the player's open rooms, so no call can outlive
// its cause. Banners, lists and pushes are all views of one [Agenda].
package call

import (
	"context"
	"slices"
	"time"

	"tttd/internal/party/tournament"
	"tttd/internal/storage/store"
	"tttd/protocol"
	"tttd/room"
)

// ResultLifetime is how long a result, or an offer of a new game, waits for somebody who does not
// come back.
const ResultLifetime = 7 * 24 * time.Hour

// manyRooms is the number of open rooms above which reading a player's agenda counts as heavy work.
const manyRooms = 100

// Store is the part of the store that calls are read from.
type Store interface {
	OpenRoomsOf(ctx context.Context, player string) ([]store.OpenRoom, error)
	HasMoreOpenRooms(ctx context.Context, player string, than int) (bool, error)
}

// Calls works out from the store what waits for each player, such as a move or a challenge; see
// [Calls.Of]. It is safe for concurrent use.
type Calls struct {
	Store       Store
	Tournaments *tournament.Records
}

// A Call is one thing that waits for a player: a match, a move, an offer, a challenge, or an unseen
// result.
type Call struct {
	// ListedCall is the call as the API shows it, except for DueMS, which [Call.AsOfNow] fills in.
	protocol.ListedCall
	// DueAt is when the player's time runs out. It is zero unless a clock or a deadline runs
	// against the player.
	DueAt time.Time
	// Record is the call's room, in which the player has the seat of Mark.
	Record room.Record
	Mark   protocol.Mark
}

// AsOfNow returns the call as the API shows it, with the time that is left.
func (c Call) AsOfNow() protocol.ListedCall {
	if !c.DueAt.IsZero() {
		c.DueMS = max(1, time.Until(c.DueAt).Milliseconds())
	}
	return c.ListedCall
}

// AsOfNow returns the [Call.AsOfNow] of each call. It never returns nil.
func AsOfNow(calls []Call) []protocol.ListedCall {
	listed := make([]protocol.ListedCall, len(calls))
	for i, c := range calls {
		listed[i] = c.AsOfNow()
	}
	return listed
}

// An Agenda is all of a player's calls (the things that wait for the player) and unfinished rooms.
type Agenda struct {
	// Calls has the calls with a deadline first, the nearest deadline at the top. The rest are
	// sorted by kind, and then newest first.
	Calls []Call
	// Unfinished has the rooms whose game is in play or yet to begin, with or without a call, most
	// recently changed first.
	Unfinished []room.Record
	// Summons is the one room in which the player should be: the room of a tournament's match, or
	// else a room with a seat held for the player, or else a challenge. It is nil if there is no
	// such room.
	Summons *protocol.Call
}

// Of returns a player's agenda: all that waits for the player, and their unfinished rooms.
func (c *Calls) Of(ctx context.Context, player string) (Agenda, error) {
	rooms, err := c.Store.OpenRoomsOf(ctx, player)
	if err != nil {
		return Agenda{}, err
	}
	var matches map[string]time.Time
	if slices.ContainsFunc(rooms, func(r store.OpenRoom) bool { return r.PartOf != "" && r.Game.Result == nil }) {
		if matches, err = c.Tournaments.MatchesOf(ctx, player); err != nil {
			return Agenda{}, err
		}
	}

	var agenda Agenda
	var seats []seat
	for _, r := range rooms {
		comeBy, isMatch := matches[r.Code]
		if r.PartOf != "" && r.Game.Result == nil && !isMatch {
			continue // the tournament has decided this match, or has not stored it yet
		}
		if r.Game.Result == nil && !r.Closed {
			agenda.Unfinished = append(agenda.Unfinished, r.Record)
		}
		if held := r.MarksOf(player); len(held) == 1 { // on one device, nobody else waits
			s := seat{OpenRoom: r, player: player, mark: held[0], comeBy: comeBy}
			seats, agenda.Calls = append(seats, s), append(agenda.Calls, s.calls()...)
		}
	}
	slices.SortStableFunc(agenda.Calls, byUrgency)
	agenda.Summons = summonsAmong(seats)
	return agenda, nil
}

// IsHeavy reports whether a player has so many open rooms that [Calls.Of] should wait its turn with
// other costly work. It ignores a failure of the store, which Of will then report.
func (c *Calls) IsHeavy(ctx context.Context, player string) bool {
	many, _ := c.Store.HasMoreOpenRooms(ctx, player, manyRooms)
	return many
}

var kindsByUrgency = []protocol.CallKind{protocol.CallMatch, protocol.CallMove, protocol.CallOffer, protocol.CallChallenge, protocol.CallResult}

func byUrgency(a, b Call) int {
	switch {
	case !a.DueAt.IsZero() && !b.DueAt.IsZero():
		return a.DueAt.Compare(b.DueAt)
	case !a.DueAt.IsZero():
		return -1
	case !b.DueAt.IsZero():
		return 1
	}
	return slices.Index(kindsByUrgency, a.Kind) - slices.Index(kindsByUrgency, b.Kind)
}

// GameWith returns the room of the player's unfinished game against a rival, or "" if there is
// none. It prefers a game that waits for the player, and isCalling says that it found such a game.
func (a Agenda) GameWith(rival string) (code string, status protocol.Status, isCalling bool) {
	for _, c := range a.Calls {
		if c.From == rival && (c.Kind == protocol.CallMove || c.Kind == protocol.CallChallenge) {
			return c.Room, c.Record.Status(), true
		}
	}
	for _, r := range a.Unfinished {
		if len(r.MarksOf(rival)) > 0 {
			return r.Code, r.Status(), false
		}
	}
	return "", "", false
}
