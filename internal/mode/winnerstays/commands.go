// Package winnerstays is the mode in which spectators queue to play. After each game the winner
// stays, and the first in the queue takes the loser's seat.
package winnerstays

import (
	"slices"

	"tttd/protocol"
	"tttd/room"
)

// Name is this mode's name in [room.Record.Mode].
const Name = "winner_stays"

// State is what a winner-stays room stores in [room.Record.ModeState]: the queue for a seat, and
// the streaks of wins.
type State struct {
	// Queue has the ids of the people who wait for a seat, in order.
	Queue []string `json:"queue,omitempty"`
	// Run is the current streak of wins, and Best the room's longest.
	Run  run `json:"run,omitzero"`
	Best run `json:"best,omitzero"`
}

type run struct {
	Player string `json:"player"`
	Wins   int    `json:"wins"`
}

func stateOf(r room.Record) State { return room.ModeState[State](r) }

func othersWait(r room.Record) bool { return len(stateOf(r).Queue) > 0 }

type mode struct {
	room.Plain
	room *room.Room
	// announcedQueue is the queue as it was when people were last told their places in it.
	announcedQueue []string
}

// New returns the mode for one room.
func New(r *room.Room) room.Mode { return &mode{room: r} }

var (
	errSeated      error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "seated", Message: "you have a seat in this room"}
	errOthersWait  error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "others_wait", Message: "others are waiting for their turn"}
	errWinnerStays error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "winner_stays", Message: "that cannot be done where the winner stays on"}
)

// CanSwitch reports whether a room's players may turn this mode on or off. The room must be
// unrated, for two people, and have no other mode.
func CanSwitch(r *room.Record) bool {
	return !r.Options.Rated && (r.Mode == "" || r.Mode == Name) && r.Options.Opponent == protocol.OpponentHuman && r.BotMark() == ""
}

// Switch carries out set_rotation: it turns the mode on in a plain room, or off again. Turning it
// off fails with forbidden while people queue or a game is under way.
func Switch(d *room.Draft, from *room.Session, c protocol.Command) error {
	if _, err := d.Actor(from, c); err != nil {
		return err
	}
	wanted := d.Options
	wanted.Rotation = c.Rotation
	wanted, err := wanted.Normalize()
	switch {
	case err != nil:
		return err
	case wanted.Rotation == d.Options.Rotation:
		return room.ErrNoChange
	case wanted.Rotation == protocol.WinnerStays:
		d.Mode = Name
	case othersWait(d.Record):
		return errOthersWait
	case d.Begun() && d.Status() == protocol.StatusPlaying:
		return errWinnerStays // or a restart would need no consent
	default:
		d.Mode = ""
	}
	d.Options, d.ModeState = wanted, nil
	return nil
}

func (*mode) Forbid(_ *room.Record, action protocol.Action) error {
	if action == protocol.ActionAbort || action == protocol.ActionCallBot {
		return errWinnerStays
	}
	return nil
}

func (*mode) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	d.LeavingLoses = d.Begun()
	switch {
	case c.Type == protocol.CommandJoin || c.Type == protocol.CommandSit:
		return arrive(d, from, c)
	case c.Type == protocol.CommandQueue:
		return joinQueue(d, from)
	case c.Type == protocol.CommandUnqueue:
		return leaveQueue(d, from.Player)
	case c.Action() == protocol.ActionReset:
		return reset(d, from, c)
	}
	return d.Decide(from, c)
}

func (*mode) Obey(d *room.Draft, order room.Order) error {
	d.LeavingLoses = d.Begun()
	if (order.Kind == room.OrderRemove || order.Kind == room.OrderErase) && leaveQueue(d, order.Player.Player) == nil {
		return nil
	}
	return d.Obey(order)
}

// arrive handles join and sit, and lets nobody jump the queue. A player who has been called from
// the queue takes their seat, even if they came by a link for watching.
func arrive(d *room.Draft, from *room.Session, c protocol.Command) error {
	held := d.MarksOf(from.Player)
	if len(held) > 0 && d.Awaited.Of(held[0]) && !from.Observing {
		from.Watching = false
	}
	if len(held) == 0 && othersWait(d.Record) {
		return room.ErrSeatsTaken
	}
	return d.Decide(from, c)
}

func joinQueue(d *room.Draft, from *room.Session) error {
	state := stateOf(d.Record)
	switch {
	case len(d.MarksOf(from.Player)) > 0:
		return errSeated
	case slices.Contains(state.Queue, from.Player):
		return room.ErrNoChange
	case len(state.Queue) >= protocol.MaxQueue:
		return protocol.Errorf(protocol.CodeFull, "the queue takes %d people", protocol.MaxQueue)
	}
	if d.Offer != nil && d.Offer.Kind == protocol.OfferReset {
		d.Offer = nil // the game is no longer the two players' alone to restart
	}
	d.Introduce(from)
	state.Queue = append(state.Queue, from.Player)
	d.SetModeState(state)
	return nil
}

func leaveQueue(d *room.Draft, player string) error {
	state := stateOf(d.Record)
	index := slices.Index(state.Queue, player)
	if index < 0 {
		return room.ErrNoChange
	}
	state.Queue = slices.Delete(state.Queue, index, index+1)
	d.SetModeState(state)
	return nil
}

// reset handles a request for a new game. Nobody may restart their way out of a loss, or keep the
// queue waiting.
func reset(d *room.Draft, from *room.Session, c protocol.Command) error {
	mark, err := d.Actor(from, c)
	if err != nil {
		return err
	}
	change, err := d.SpellOut(c.Options)
	if err != nil {
		return err
	}
	waiting, begun := othersWait(d.Record), d.Begun() || d.Game.Result != nil
	switch {
	case c.Options == nil && d.OfferedTo(mark, protocol.OfferReset):
		return d.Decide(from, c)
	// While others wait, only a game's opener may change the game, and only before it begins.
	case waiting && (begun || mark != d.Opener()):
		return errOthersWait
	case waiting && change == nil:
		return room.ErrNoChange
	case waiting:
		if err := d.NextGame(mark, change); err != nil {
			return err
		}
		return d.SetOpener(mark)
	case begun && d.Status() == protocol.StatusPlaying:
		return d.Propose(protocol.Offer{Kind: protocol.OfferReset, By: mark, Options: change})
	}
	return d.Decide(from, c)
}
