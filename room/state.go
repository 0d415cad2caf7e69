package room

import (
	"errors"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A state is a record together with the engine's position for its game. It is a value: a change is
// made to a copy, which the room adopts once the copy is stored.
type state struct {
	Record
	position engine.Position
	// since is the moment, by [Config.PlayTime], at which the clocks showed Game.LeftMS. It is not
	// stored, so the clocks lose no time while a room is out of memory.
	since time.Time
}

// restore makes a state from a stored record, by replaying its game.
func restore(record Record, now time.Time) (state, error) {
	position, err := record.Position()
	return state{Record: record, position: position, since: now}, err
}

// A Draft is a copy of a room's [Record] to which one change is being made. The room and its [Mode]
// edit the draft; the room then stores and adopts it, or throws it away after an error. Nobody may
// keep a draft beyond the call that was given it. See [Room.Change].
type Draft struct {
	state
	// Ended is the game that this change has finished or cut short, if any.
	Ended *protocol.Game
	// LeavingLoses may be set by a mode. A player who leaves their seat in this change then loses
	// the game, as in a rated room.
	LeavingLoses bool
	// WaitsForNobody may be set by a mode in which others wait for the game. If a game begins with
	// this change, its clocks and deadlines then run even against a player who is not looking.
	WaitsForNobody bool

	config *Config
	// room is the room that is being changed, or nil while the room is being created.
	room *Room
	// throttle runs costly work, such as a search for openings, for the guest whose command this
	// is. It may be nil; see [Guest.Throttle].
	throttle func(work func())
	// actor is the id of the player who makes this change through [Registry.Act], if any.
	actor string
	// newName, if set, is a player and the name to store for them with this change.
	newName protocol.Player
}

// ErrNoChange is returned in place of a change when there is nothing to do. It is not a refusal:
// the command is acknowledged, and nothing is stored.
var ErrNoChange = errors.New("already done")

// draft returns a copy of the room's state on which to make the next change. The time used up to
// now is already taken off the running clock.
func (r *Room) draft(now time.Time) *Draft {
	s := r.state
	s.Seq++
	s.Game.LeftMS, s.since = s.timeLeft(now), now
	return &Draft{state: s, config: &r.registry.config, room: r}
}

// Introduce has this change store the name with which a session joined, unless its player has
// chosen another name since.
func (d *Draft) Introduce(s *Session) {
	if s.offeredName != "" && d.room.lookUp(s.Player).Text == s.nameAtJoin {
		d.newName = protocol.Player{Player: s.Player, Name: s.offeredName}
	}
}

// Finish ends the game, and adds the result to the score. winner is "" for a draw or an aborted
// game. line has the cells that decided the game, if any.
func (d *Draft) Finish(winner protocol.Mark, reason protocol.Reason, line ...int) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: append([]int{}, line...)})
}

// FinishLate is [Draft.Finish] for a game that ends because a deadline was missed.
func (d *Draft) FinishLate(winner protocol.Mark, reason protocol.Reason, missed protocol.Deadline) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: []int{}, Missed: missed})
}

// LoseByStalling ends the game as a loss for the side to move, which has not moved in time. It is
// meant as [Wait.Then].
func (d *Draft) LoseByStalling() error {
	d.FinishLate(d.Turn().Other(), protocol.ReasonAbandoned, protocol.DeadlineToMove)
	return nil
}

func (d *Draft) finishWith(result protocol.Result) {
	d.Game.Result = &result
	d.Offer, d.Game.Refusals, d.Game.TurnsMS, d.Played, d.Paused = nil, nil, nil, true, false
	d.addToScore(result)
	if d.Options.Opening != "" && result.Reason != protocol.ReasonAborted {
		d.Openings.At++
	}
	d.endGame()
}

// endGame sets Ended, so that the store adds the current game to its history.
func (d *Draft) endGame() {
	d.Ended = new(d.gameView())
	d.Ended.EndedAt = new(time.Now().Truncate(time.Millisecond).UTC())
}
