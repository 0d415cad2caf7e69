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
	names names
}

func restore(record Record, now time.Time) (state, error) {
	position, err := record.Position()
	return state{Record: record, position: position, since: now}, err
}

// A draft is a copy of a state that is being changed at one moment.
type draft struct {
	state
	// now is the play time, for clocks, and date the real one, for records.
	now, date time.Time
	newGameID func() string
	ended     *protocol.Game
	onlyMove  bool
	// named is somebody who has chosen a name, or taken a seat under one.
	named *protocol.Player
}

// errAlreadyDone is not a refusal: the command is acked, and nothing is stored.
var errAlreadyDone = errors.New("already done")

// draft starts the next change. The running clock is charged up to now.
func (s state) draft(now, date time.Time, newGameID func() string) *draft {
	s.Seq++
	s.Game.LeftMS, s.since = s.timeLeft(now), now
	return &draft{state: s, now: now, date: date, newGameID: newGameID}
}

func (d *draft) finish(winner protocol.Mark, reason protocol.Reason, line ...int) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: append([]int{}, line...)})
}

// finishLate ends a game because a deadline has passed.
func (d *draft) finishLate(winner protocol.Mark, reason protocol.Reason, missed protocol.Deadline) {
	d.finishWith(protocol.Result{Winner: winner, Reason: reason, Line: []int{}, Missed: missed})
}

func (d *draft) finishWith(result protocol.Result) {
	d.Game.Result = &result
	d.Offer, d.Game.Refusals, d.Game.TurnsMS, d.Played, d.Paused = nil, nil, nil, true, false
	d.count(result)
	d.endGame()
}

func (d *draft) endGame() {
	d.ended = new(d.gameView())
	d.ended.EndedAt = new(time.UnixMilli(d.date.UnixMilli()).UTC())
}
