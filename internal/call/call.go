// Package call decides where a player should be. Whatever wants somebody somewhere is asked here, in the order in which it counts.
package call

import (
	"context"
	"time"

	"tttd/internal/hub"
	"tttd/internal/mode/challenge"
	"tttd/internal/mode/crowd"
	"tttd/internal/mode/quick"
	"tttd/internal/mode/winnerstays"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

// roomsThatMayCall is how many of a player's rooms are searched for a held seat, so that the cost does not grow with their history.
const roomsThatMayCall = 20

// Store is what calls need of it.
type Store interface {
	Rooms(ctx context.Context, codes []string) ([]room.Record, error)
	RoomsInUseAmong(ctx context.Context, codes []string) ([]room.Record, error)
	SeatsOf(ctx context.Context, player string, limit int, status protocol.Status) ([]string, error)
}

// Calls may be used from many goroutines at once.
type Calls struct {
	Store       Store
	Tournaments *tournament.Records
}

// A Call is a room in which somebody waits for a player. The zero Call is none.
type Call struct {
	protocol.Call
	// Game is the number of the game that it is for.
	Game int
	// ComeBy is set if they forfeit unless they have come by then.
	ComeBy time.Time
}

func to(r room.Record) Call {
	return Call{Call: protocol.Call{Room: r.Code, Tournament: r.PartOf}, Game: r.Game.Number}
}

// For returns a player's call.
func (c *Calls) For(ctx context.Context, player string) (Call, error) {
	if call, err := c.toMatch(ctx, player); err != nil || call.Room != "" {
		return call, err
	}
	return c.toHeldSeat(ctx, player)
}

func (c *Calls) toMatch(ctx context.Context, player string) (Call, error) {
	codes, comeBy, err := c.Tournaments.MatchesOf(ctx, player)
	if err != nil {
		return Call{}, err
	}
	rooms, err := c.Store.Rooms(ctx, codes)
	for _, r := range rooms {
		if r.Game.Result == nil && !r.Closed {
			call := to(r)
			call.ComeBy = comeBy[r.Code]
			return call, nil
		}
	}
	return Call{}, err
}

// toHeldSeat is for a quick match with two players, the next in a queue, and the crowd's opponent.
func (c *Calls) toHeldSeat(ctx context.Context, player string) (Call, error) {
	waiting, err := c.Store.SeatsOf(ctx, player, roomsThatMayCall, protocol.StatusWaiting)
	if err != nil {
		return Call{}, err
	}
	rooms, err := c.Store.RoomsInUseAmong(ctx, waiting)
	for _, r := range rooms {
		held := r.MarksOf(player)
		awaited := len(held) > 0 && r.Awaited.Of(held[0])
		if r.Mode == quick.Name && quick.IsPaired(r, player) || awaited && (r.Mode == winnerstays.Name || r.Mode == crowd.Name) {
			return to(r), nil
		}
	}
	if err != nil || len(waiting) == 0 {
		return Call{}, err
	}
	return c.toChallenge(ctx, player, waiting)
}

// toChallenge looks at rooms that nobody has open too, as a challenge waits for a day.
func (c *Calls) toChallenge(ctx context.Context, player string, waiting []string) (Call, error) {
	rooms, err := c.Store.Rooms(ctx, waiting)
	for _, r := range rooms {
		call := to(r)
		if call.From = challenge.Of(r, player); call.From != "" {
			return call, nil
		}
	}
	return Call{}, err
}

// A Next is the call for everyone who is looking at an event.
type Next struct {
	protocol.Call
	// Event is the code of its first tournament.
	Event string
	// ToResults is set if the call is to a tournament that is over, and IsOn while the event is an evening that is not.
	ToResults, IsOn bool
}

// After returns the call for everyone who is looking at a tournament, or at its play-off, deleted or not: to the game
// against the champion, to an evening's results, or else to the play-off.
func (c *Calls) After(ctx context.Context, code string) (Next, error) {
	next := Next{Event: c.Tournaments.FirstOfEvent(ctx, code)}
	for code = next.Event; code != ""; {
		hub.DependOn(ctx, hub.Pattern{Kind: hub.TournamentListChanged, Tournament: code})
		t, err := c.Tournaments.Look(ctx, code)
		if tournament.IsGone(err) {
			break
		}
		if err != nil {
			return Next{}, err
		}
		next.IsOn = t.Step != "" && t.Step != protocol.StepOver
		next.ToResults = t.Step == protocol.StepPodium || t.Step == protocol.StepOver
		if next.ToResults || t.PlayOffOf != "" {
			next.Call = protocol.Call{Tournament: code}
		}
		if t.CrowdRoom != "" && t.Step != protocol.StepOver {
			next.Call, next.ToResults = protocol.Call{Room: t.CrowdRoom}, false
		}
		code = t.PlayOff
	}
	return next, nil
}
