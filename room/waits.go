package room

// What a room does by itself if its players do nothing, apart from its clocks.

import (
	"time"

	"tttd/protocol"
)

type waitKind int

const (
	forNothing waitKind = iota
	// forOpening is a quick match's, in which no clock runs before the first move.
	forOpening
	// The rest are for a room in which the winner stays on.
	forNextGame
	forCalled
	forMove
)

var waitLengths = [...]time.Duration{forOpening: 30 * time.Second, forNextGame: 4 * time.Second, forCalled: 12 * time.Second, forMove: 30 * time.Second}

// A wait starts afresh when any of its fields changes. It is not stored, so it does after a reload too.
type wait struct {
	kind waitKind
	// game is "" where changing the game must gain no time.
	game  string
	ply   int
	seats protocol.Sides[string]
}

func (s state) wait() wait {
	status, ply := s.Status(), len(s.Game.Moves)
	switch {
	case s.Quick && s.Options.Rated && ply == 0 && status == protocol.StatusPlaying:
		return wait{kind: forOpening, game: s.Game.ID}
	case !s.rotates() || s.Closed:
		return wait{}
	case status == protocol.StatusFinished && (s.othersWait() || len(s.freeSeats()) == 0):
		return wait{kind: forNextGame, game: s.Game.ID}
	case s.Awaited.O || s.Awaited.X:
		return wait{kind: forCalled, seats: s.seatedIDs()}
	case status == protocol.StatusPlaying && s.othersWait() && !s.ClockRuns():
		return wait{kind: forMove, ply: ply, seats: s.seatedIDs()}
	}
	return wait{}
}

// timeWait starts the wait that a state brings, and ends the one before.
func (r *room) timeWait(next state) {
	w := next.wait()
	if w.kind == forNothing {
		r.waitEnds = time.Time{}
	} else if w != r.waiting {
		r.waitEnds = r.now().Add(waitLengths[w.kind])
	}
	r.waiting = w
}

func (d *draft) stopWaiting() error {
	switch d.wait().kind {
	case forOpening:
		return d.callOff()
	case forNextGame:
		return d.rotate()
	case forCalled:
		return d.passOver()
	case forMove:
		return d.forfeitStaller()
	}
	return errAlreadyDone
}
