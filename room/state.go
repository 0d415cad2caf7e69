package room

import (
	"errors"
	"time"

	"tttd/engine"
	"tttd/protocol"
)

// A state is a record with its game replayed. It is a value: a change is made
// to a copy, which the room adopts once it is stored.
type state struct {
	Record
	position engine.Position
	// since is the play time at which Game.LeftMS was true. It is not stored, so no time passes while a room is down.
	since time.Time
}

func restore(record Record, now time.Time) (state, error) {
	position, err := record.Position()
	return state{Record: record, position: position, since: now}, err
}

// A Draft is a copy of a room's record that is being changed. The room adopts it once it is stored, and nobody may keep it.
type Draft struct {
	state
	// Ended is the game that this change has finished or cut short, if any.
	Ended *protocol.Game
	// LeavingLoses may be set by a mode: whoever leaves their seat in this change loses the game, as in a rated room.
	LeavingLoses bool
	// WaitsForNobody may be set by a mode in which others wait: a game that begins with this change runs against both players,
	// even if they are not looking.
	WaitsForNobody bool

	config *Config
	// room is nil while the room is being created.
	room *Room
	// throttle is the Throttle of the [Guest] whose command this is, if there is one.
	throttle func(work func())
	// actor is a player who makes this change with no connection.
	actor string
	// named is somebody whose name is kept with this change.
	newName protocol.Player
}

// ErrNoChange is not a refusal: the command is acked, and nothing is stored.
var ErrNoChange = errors.New("already done")

// draft starts the next change. The running clock is charged up to now.
func (r *Room) draft(now time.Time) *Draft {
	s := r.state
	s.Seq++
	s.Game.LeftMS, s.since = s.timeLeft(now), now
	return &Draft{state: s, config: &r.registry.config, room: r}
}

// Introduce keeps the name under which a session came, unless its player has chosen another since.
func (d *Draft) Introduce(s *Session) {
	if s.offeredName != "" && d.room.lookUp(s.Player).Text == s.nameAtJoin {
		d.newName = protocol.Player{Player: s.Player, Name: s.offeredName}
	}
}

// Finish ends the game, and counts it. With no winner it is a draw, or aborted.
func (d *Draft) Finish(winner protocol.Mark, reason protocol.Reason, line ...int) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: append([]int{}, line...)})
}

// FinishLate ends a game because a deadline has passed.
func (d *Draft) FinishLate(winner protocol.Mark, reason protocol.Reason, missed protocol.Deadline) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: []int{}, Missed: missed})
}

// LoseByStalling is the end of a [Wait] for a move.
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

func (d *Draft) endGame() {
	d.Ended = new(d.gameView())
	d.Ended.EndedAt = new(time.Now().Truncate(time.Millisecond).UTC())
}
