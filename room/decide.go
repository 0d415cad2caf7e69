package room

import "tttd/protocol"

// A sender is who a command comes from, as far as the rules care.
type sender struct {
	player  string
	name    string
	program bool
	// marks is empty for a connection that asked to watch, even if its player has a seat.
	marks []protocol.Mark
	// away has the seats whose holders have been offline for awayAfter.
	away protocol.Sides[bool]
}

var (
	errNotSeated  = protocol.Errorf(protocol.CodeNotSeated, "you are watching; only a player can do that")
	errStale      = protocol.Errorf(protocol.CodeStale, "the game has moved on since you saw it")
	errNotStarted = protocol.Errorf(protocol.CodeNotStarted, "the game starts when both seats are taken")
	errGameOver   = protocol.Errorf(protocol.CodeGameOver, "the game is over")
	errTournament = protocol.Errorf(protocol.CodeForbidden, "the tournament decides that in this room")
)

// decide applies a command to the draft, or says why not. After an error the draft is of no use.
func (d *draft) decide(from sender, c protocol.Command) error {
	switch {
	case c.Type == protocol.CommandQueue:
		return d.queue(protocol.Player{Player: from.player, Name: from.name})
	case c.Type == protocol.CommandUnqueue:
		return d.unqueue(from.player)
	case len(from.marks) == 0 && c.Type != protocol.CommandSit:
		return errNotSeated
	}
	if c.Game != nil && *c.Game != d.Game.Number {
		if c.Type == protocol.CommandReset && *c.Game < d.Game.Number {
			return errAlreadyDone
		}
		return errStale
	}
	if c.Type == protocol.CommandSit {
		return d.sit(protocol.Player{Player: from.player, Name: from.name, Program: from.program})
	}

	// On a shared device, the sender acts for the side to move.
	mark := from.marks[0]
	if len(from.marks) == 2 {
		mark = d.mover(len(d.Game.Moves))
	}
	switch c.Type {
	case protocol.CommandMove:
		return d.move(from, mark, c)
	case protocol.CommandReset:
		return d.reset(mark, c.Options)
	case protocol.CommandAbort:
		return d.abort(from.marks)
	case protocol.CommandResign:
		return d.resign(mark)
	case protocol.CommandOffer:
		if c.Ply != nil && *c.Ply != len(d.Game.Moves) {
			return errStale
		}
		return d.offer(mark, c)
	case protocol.CommandAccept:
		return d.accept(mark, c)
	case protocol.CommandDecline:
		return d.decline(mark, c.Kind)
	case protocol.CommandStand:
		return d.stand(from.player)
	case protocol.CommandRename:
		return d.rename(mark, c.Name)
	case protocol.CommandFreeSeat:
		return d.freeSeat(mark.Other(), from.away.Of(mark.Other()))
	case protocol.CommandClaimWin:
		return d.claimWin(mark, from.away.Of(mark.Other()))
	case protocol.CommandSetRotation:
		return d.setRotation(c.Rotation)
	case protocol.CommandCallBot:
		return d.callBot(mark.Other(), c.Level)
	}
	return protocol.Errorf(protocol.CodeUnknownType, "a room has no command %.40q", c.Type)
}

func (s state) requirePlaying() error {
	switch s.Status() {
	case protocol.StatusWaiting:
		return errNotStarted
	case protocol.StatusFinished:
		return errGameOver
	}
	return nil
}
