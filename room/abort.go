package room

import (
	"time"

	"tttd/protocol"
)

// openWithin is how long a quick match waits for its first move, before which no clock runs.
const openWithin = 30 * time.Second

func (d *draft) abort(held []protocol.Mark) error {
	if d.Tournament != "" {
		return errTournament
	}
	if err := d.requirePlaying(); err != nil {
		return err
	}
	for _, mark := range held {
		if d.hasMoved(mark) {
			return protocol.Errorf(protocol.CodeForbidden, "a game can be aborted only before your first move")
		}
	}
	return d.callOff()
}

func (d *draft) callOff() error {
	d.finish("", protocol.ReasonAborted)
	return nil
}

func (s state) awaitsOpening() bool {
	return s.Quick && s.Options.Rated && len(s.Game.Moves) == 0 && s.Status() == protocol.StatusPlaying
}

// timeOpening starts the wait for a first move when a state brings one, and ends it when that is over.
func (r *room) timeOpening(next state) {
	if !next.awaitsOpening() {
		r.openBy = time.Time{}
	} else if r.openBy.IsZero() || next.Game.ID != r.state.Game.ID {
		r.openBy = r.now().Add(openWithin)
	}
}
