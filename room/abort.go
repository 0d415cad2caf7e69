package room

import (
	"tttd/protocol"
)

func (d *draft) abort(held []protocol.Mark) error {
	if d.Tournament != "" {
		return errTournament
	}
	if d.rotates() {
		return errWinnerStays
	}
	if err := d.requirePlaying(); err != nil {
		return err
	}
	for _, mark := range held {
		if d.hasMoved(mark) {
			return protocol.Errorf(protocol.CodeForbidden, "a game can be aborted only before your first move")
		}
	}
	d.finish("", protocol.ReasonAborted)
	return nil
}
