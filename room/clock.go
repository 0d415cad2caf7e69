package room

import (
	"slices"
	"time"

	"tttd/protocol"
)

// timeLeft returns the milliseconds on each side's clock at the given play time.
func (s state) timeLeft(now time.Time) protocol.Sides[int64] {
	left := s.Game.LeftMS
	if !s.ClockRuns() {
		return left
	}
	return left.With(s.Turn(), max(0, left.Of(s.Turn())-max(0, now.Sub(s.since).Milliseconds())))
}

// timeoutAt returns when the side to move runs out of time, or zero if no clock runs.
func (s state) timeoutAt() time.Time {
	if !s.ClockRuns() {
		return time.Time{}
	}
	return s.since.Add(time.Duration(s.Game.LeftMS.Of(s.Turn())) * time.Millisecond)
}

func (s state) hasTimedOut(now time.Time) bool {
	return s.ClockRuns() && !now.Before(s.timeoutAt())
}

// switchClocks gives the mover the increment, and notes the time with which the opponent's turn
// begins. It must be called before the move is added to the game.
func (d *Draft) switchClocks(mover protocol.Mark) {
	if d.ClockRuns() {
		d.Game.LeftMS = d.Game.LeftMS.With(mover, d.Game.LeftMS.Of(mover)+d.Options.Clock.IncrementMS)
	}
	if d.Options.Clock != nil && d.knowsTurns() {
		d.Game.TurnsMS = append(slices.Clip(d.Game.TurnsMS), d.Game.LeftMS.Of(mover.Other()))
	}
}

// knowsTurns reports whether [GameRecord.TurnsMS], from which a takeback restores the clocks, has
// an entry for every move. An older release may have stored the game without that list.
func (s state) knowsTurns() bool { return len(s.Game.TurnsMS) == s.Game.Made() }

// rewindClocks sets both clocks to what they showed when the turn at ply began. It is part of a
// takeback, and must be called before the moves are removed.
func (d *Draft) rewindClocks(ply int) {
	clock, mover, played := d.Options.Clock, d.mover(ply), ply-d.Game.StartPly
	switch {
	case clock == nil:
	case played == 0:
		d.Game.LeftMS, d.Game.TurnsMS = protocol.Sides[int64]{O: clock.InitialMS, X: clock.InitialMS}, nil
	case d.knowsTurns():
		turns := d.Game.TurnsMS
		d.Game.LeftMS, d.Game.TurnsMS = d.Game.LeftMS.With(mover, turns[played-1]).With(mover.Other(), turns[played]), turns[:played]
	default:
		d.Game.TurnsMS = nil
	}
}

func (d *Draft) timeOut() error {
	d.Finish(d.Turn().Other(), protocol.ReasonTimeout)
	return nil
}
