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
	// forMatchMove lasts [Record.MoveMS].
	forMatchMove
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

// HasDeadline reports whether the game ends by itself unless somebody moves. Such a room stays in memory, even if it is empty.
func (r Record) HasDeadline() bool {
	kind := r.wait().kind
	return r.ClockRuns() || kind == forOpening || kind == forMatchMove
}

func (r Record) wait() wait {
	status, ply := r.Status(), len(r.Game.Moves)
	switch {
	case r.Closed:
		return wait{}
	case r.MoveMS > 0 && status == protocol.StatusPlaying && !r.ClockRuns() && r.Seats.Of(r.Turn()).Bot == "":
		return wait{kind: forMatchMove, game: r.Game.ID, ply: ply, seats: r.seatedIDs()}
	case r.Quick && r.Options.Rated && ply == 0 && status == protocol.StatusPlaying:
		return wait{kind: forOpening, game: r.Game.ID}
	case !r.rotates():
		return wait{}
	case status == protocol.StatusFinished && (r.othersWait() || len(r.freeSeats()) == 0):
		return wait{kind: forNextGame, game: r.Game.ID}
	case r.Awaited.O || r.Awaited.X:
		return wait{kind: forCalled, seats: r.seatedIDs()}
	case status == protocol.StatusPlaying && r.othersWait() && !r.ClockRuns():
		return wait{kind: forMove, ply: ply, seats: r.seatedIDs()}
	}
	return wait{}
}

// timeWait starts the wait that a state brings, and ends the one before.
func (r *room) timeWait(next state) {
	w := next.wait()
	switch {
	case w.kind == forNothing:
		r.waitEnds = time.Time{}
	case w == r.waiting:
	case w.kind == forMatchMove:
		r.waitEnds = r.now().Add(time.Duration(next.MoveMS) * time.Millisecond)
	default:
		r.waitEnds = r.now().Add(waitLengths[w.kind])
	}
	r.waiting = w
}

func (d *draft) stopWaiting() error {
	switch d.wait().kind {
	case forOpening:
		d.finishLate("", protocol.ReasonAborted, protocol.DeadlineToMove)
		return nil
	case forNextGame:
		return d.rotate()
	case forCalled:
		return d.passOver()
	case forMove, forMatchMove:
		d.finishLate(d.Turn().Other(), protocol.ReasonAbandoned, protocol.DeadlineToMove)
		return nil
	}
	return errAlreadyDone
}
