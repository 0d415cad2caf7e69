// Package match is the mode of a room that holds a tournament's match. The players only play: the
// tournament seats them and starts each game, by sending orders.
package match

import (
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

// Name is this mode's name in [room.Record.Mode]. The record's PartOf is the tournament's code.
const Name = "match"

// The kinds of [room.Order], or request, that a tournament sends to a match's room. Each comment
// names the fields of the order that are read.
const (
	// NextGame starts another game after a finished game, with Change applied to the options. If
	// the room has its own list of openings, the game begins with Opening.
	NextGame room.OrderKind = "next_game"
	// Pause keeps a game that is still waiting from beginning, and lifts the time limit on a move.
	Pause room.OrderKind = "pause"
	// Resume ends a pause, and sets the time limit on a move to MS.
	Resume room.OrderKind = "resume"
	// Award ends the game for Reason, with Mark as the winner. Mark is "" for no winner.
	Award room.OrderKind = "award"
	// Reseat gives the seat of Mark to Player.
	Reseat room.OrderKind = "reseat"
)

// State is what a match's room stores in [room.Record.ModeState]: the time limit on a move.
type State struct {
	// MoveMS, if set, is how long a move may take while no clock runs.
	MoveMS int64 `json:"move_ms,omitempty"`
}

// Setup returns the setup of a match's room, with seats held for the players, the opener first.
func Setup(tournament string, options protocol.Options, moveMS int64, players ...protocol.Player) room.Setup {
	return room.Setup{Options: options, Held: players, Mode: Name, ModeState: State{moveMS}, PartOf: tournament}
}

type mode struct {
	room.Plain
	room *room.Room
}

// New returns the mode for one room.
func New(r *room.Room) room.Mode { return mode{room: r} }

var errTournamentDecides = protocol.Errorf(protocol.CodeForbidden, "the tournament decides that in this room")

func (mode) Forbid(r *room.Record, action protocol.Action) error {
	switch action {
	case protocol.ActionReset, protocol.ActionAbort, protocol.ActionStand, protocol.ActionRename,
		protocol.ActionFreeSeat, protocol.ActionClaimWin, protocol.ActionCallBot:
		return errTournamentDecides
	case protocol.ActionTakeback:
		// A bot would grant every takeback.
		if r.BotMark() != "" {
			return errTournamentDecides
		}
	}
	return nil
}

// FollowUp starts each game's deadlines even if a player is not looking, as the whole tournament
// would otherwise wait.
func (mode) FollowUp(d *room.Draft) error {
	d.WaitsForNobody = true
	return nil
}

func (m mode) Obey(d *room.Draft, order room.Order) error {
	switch order.Kind {
	case NextGame:
		return nextGame(d, order.Change, order.Opening)
	case Pause, Resume:
		return setPace(d, order.Kind == Pause && d.Status() == protocol.StatusWaiting, State{order.MS})
	case Award:
		return award(d, order.Mark, order.Reason)
	case Reseat:
		isHere := slices.ContainsFunc(m.room.Sessions(), func(s *room.Session) bool { return s.Player == order.Player.Player && !s.Watching })
		d.Substitute(order.Mark, order.Player)
		d.Offer, d.Awaited = nil, d.Awaited.With(order.Mark, d.Awaited.Of(order.Mark) && !isHere)
		return nil
	case room.OrderRemove: // the tournament ends their match
		return room.ErrNoChange
	case room.OrderErase:
		return d.Replace(order.Player.Player, order.StandIn)
	}
	return d.Obey(order)
}

func nextGame(d *room.Draft, change protocol.GameChange, opening []int) error {
	if d.Game.Result == nil {
		return room.ErrStale
	}
	if err := d.ChangeGame(change); err != nil {
		return err
	}
	if d.Openings.Own != nil {
		d.Openings.Own = [][]int{opening}
	}
	return d.NextGame("", nil)
}

func setPace(d *room.Draft, paused bool, state State) error {
	if d.Paused == paused && room.ModeState[State](d.Record) == state {
		return room.ErrNoChange
	}
	d.Paused = paused
	d.SetModeState(state)
	return nil
}

func award(d *room.Draft, winner protocol.Mark, reason protocol.Reason) error {
	switch {
	case d.Game.Result != nil:
		return room.ErrNoChange
	case reason == protocol.ReasonAbandoned && d.Status() == protocol.StatusWaiting:
		d.FinishLate(winner, reason, protocol.DeadlineToStart)
	default:
		d.Finish(winner, reason)
	}
	return nil
}

// A turn identifies the countdown for one move. It includes the seats, so that the time starts
// afresh when somebody takes over a seat.
type turn struct {
	game  string
	ply   int
	seats protocol.Sides[string]
}

// Wait gives a player [State.MoveMS] for each move while no clock runs. Missing that loses the
// game.
func (mode) Wait(r room.Record) room.Wait {
	if r.Closed || r.Status() != protocol.StatusPlaying || r.ClockRuns() || r.Seats.Of(r.Turn()).Bot != "" {
		return room.Wait{}
	}
	limit := time.Duration(room.ModeState[State](r).MoveMS) * time.Millisecond
	if limit == 0 {
		return room.Wait{}
	}
	return room.Wait{For: turn{r.Game.ID, len(r.Game.Moves), r.SeatedIDs()}, Length: limit, EvenIfEmpty: true, Then: (*room.Draft).LoseByStalling}
}

func (m mode) Show(frame *protocol.State) { frame.Tournament = m.room.Record().PartOf }
