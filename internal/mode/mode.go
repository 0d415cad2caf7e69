// Package mode picks the [room.Mode] for each room. A mode adds rules beyond two people playing,
// such as a queue or a vote, and each package below this one implements one mode.
package mode

import (
	"tttd/internal/mode/challenge"
	"tttd/internal/mode/crowd"
	"tttd/internal/mode/match"
	"tttd/internal/mode/quick"
	"tttd/internal/mode/winnerstays"
	"tttd/protocol"
	"tttd/room"
)

// New returns the mode with the given name for one room, or a plain mode for any other name. It is
// the server's [room.Config.NewMode].
func New(name string, r *room.Room) room.Mode {
	var mode room.Mode = room.Plain{}
	switch name {
	case challenge.Name:
		mode = challenge.New(r)
	case crowd.Name:
		mode = crowd.New(r)
	case match.Name:
		mode = match.New(r)
	case quick.Name:
		mode = quick.New(r)
	case winnerstays.Name:
		mode = winnerstays.New(r)
	}
	return commandRouter{mode}
}

// Setup returns the setup of a new room, with the mode that its options call for. The options must
// have been normalised.
func Setup(options protocol.Options) room.Setup {
	switch {
	case options.Opponent == protocol.OpponentCrowd:
		return crowd.Setup(options)
	case options.Rotation == protocol.WinnerStays:
		return room.Setup{Options: options, Mode: winnerstays.Name}
	}
	return room.Setup{Options: options}
}

var (
	errNoRotation       = protocol.Errorf(protocol.CodeForbidden, "only the players of an unrated room for two people can change that")
	errNoCrowd    error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "no_crowd", Message: "the crowd does not play in this room"}
	errNoQueue    error = &protocol.Error{Code: protocol.CodeForbidden, Reason: "no_queue", Message: "this room has no queue; its players can turn that on"}
)

// commandRouter wraps a room's mode, and answers the commands that belong to other modes. It
// refuses vote, queue and unqueue in the wrong room, and carries out set_rotation.
type commandRouter struct{ room.Mode }

func (m commandRouter) Forbid(r *room.Record, action protocol.Action) error {
	if action == protocol.ActionSetRotation && !winnerstays.CanSwitch(r) {
		return errNoRotation
	}
	return m.Mode.Forbid(r, action)
}

func (m commandRouter) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	switch {
	case c.Type == protocol.CommandVote && d.Mode != crowd.Name:
		return errNoCrowd
	case (c.Type == protocol.CommandQueue || c.Type == protocol.CommandUnqueue) && d.Mode != winnerstays.Name:
		return errNoQueue
	case c.Type == protocol.CommandSetRotation:
		return winnerstays.Switch(d, from, c)
	}
	return m.Mode.Decide(d, from, c)
}
