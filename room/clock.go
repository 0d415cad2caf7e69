package room

import (
	"time"

	"tttd/protocol"
)

// timeLeft returns each side's milliseconds at a moment.
func (s state) timeLeft(now time.Time) protocol.Sides[int64] {
	left := s.Game.LeftMS
	if !s.ClockRuns() {
		return left
	}
	return left.With(s.Turn(), max(0, left.Of(s.Turn())-now.Sub(s.since).Milliseconds()))
}

// flagFalls returns when the side to move runs out of time, or zero if no clock runs.
func (s state) flagFalls() time.Time {
	if !s.ClockRuns() {
		return time.Time{}
	}
	return s.since.Add(time.Duration(s.Game.LeftMS.Of(s.Turn())) * time.Millisecond)
}

func (s state) flagHasFallen(now time.Time) bool {
	return s.ClockRuns() && !now.Before(s.flagFalls())
}

func (d *draft) addIncrement(mover protocol.Mark) {
	if d.ClockRuns() {
		d.Game.LeftMS = d.Game.LeftMS.With(mover, d.Game.LeftMS.Of(mover)+d.Options.Clock.IncrementMS)
	}
}

func (d *draft) timeOut() error {
	d.finish(d.Turn().Other(), protocol.ReasonTimeout)
	return nil
}
