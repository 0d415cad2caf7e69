package room

import (
	"slices"

	"tttd/protocol"
)

var errUnrated = protocol.Errorf(protocol.CodeForbidden, "a win can be claimed only in a rated room; free the seat instead")

// decide hands a command to the mode. A seated player's command is refused first if it asks for an
// action that the room does not allow.
func (r *Room) decide(d *Draft, from *Session, c protocol.Command) error {
	if err := r.forbid(c.Action()); err != nil && len(from.Marks) > 0 {
		return err
	}
	return r.mode.Decide(d, from, c)
}

// forbid returns the refusal of an action that the room's options or its mode rule out, or nil.
func (r *Room) forbid(action protocol.Action) error {
	if err := r.mode.Forbid(&r.state.Record, action); err != nil {
		return err
	}
	switch {
	case action == protocol.ActionClaimWin && !r.state.Options.Rated:
		return errUnrated
	case action == protocol.ActionCallBot && !r.registry.config.HasBots:
		return errNoBots
	}
	return nil
}

func (r *Room) allowedActions() []protocol.Action {
	isForbidden := func(action protocol.Action) bool { return r.forbid(action) != nil }
	return slices.DeleteFunc(slices.Clone(protocol.Actions), isForbidden)
}
