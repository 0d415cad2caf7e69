package room

import "tttd/protocol"

// ErrStale refuses a command or an order that was meant for an earlier position.
var ErrStale = protocol.Errorf(protocol.CodeStale, "the game has moved on since you saw it")

var (
	errNotSeated  = protocol.Errorf(protocol.CodeNotSeated, "you are watching; only a player can do that")
	errNotStarted = protocol.Errorf(protocol.CodeNotStarted, "the game starts when both seats are taken")
	errGameOver   = protocol.Errorf(protocol.CodeGameOver, "the game is over")
)

// Decide applies a command to the draft by the rules of a plain room. It returns a
// [*protocol.Error] to refuse the command, or [ErrNoChange] if there is nothing to do. After an
// error the draft must be thrown away.
func (d *Draft) Decide(from *Session, c protocol.Command) error {
	if c.Type == protocol.CommandJoin || c.Type == protocol.CommandSit {
		return d.sit(from, c)
	}
	mark, err := d.Actor(from, c)
	if err != nil {
		return err
	}
	switch c.Type {
	case protocol.CommandMove:
		return d.move(from, mark, c)
	case protocol.CommandReset:
		return d.reset(mark, c.Options)
	case protocol.CommandAbort:
		return d.abort(from.Marks)
	case protocol.CommandResign:
		return d.resign(mark, c.Fault)
	case protocol.CommandOffer:
		return d.offer(mark, c)
	case protocol.CommandAccept:
		return d.accept(mark, c)
	case protocol.CommandDecline:
		return d.decline(mark, c.Kind)
	case protocol.CommandStand:
		return d.unseat(from.Player, protocol.ReasonResigned)
	case protocol.CommandRename:
		return d.rename(from, c.Name)
	case protocol.CommandFreeSeat:
		return d.freeSeat(mark.Other())
	case protocol.CommandClaimWin:
		return d.claimWin(mark)
	case protocol.CommandCallBot:
		return d.callBot(mark.Other(), c.Level)
	}
	return protocol.Errorf(protocol.CodeUnknownType, "a room has no command %.40q", c.Type)
}

// Actor returns the side for which a session sends a command. It fails with not_seated if the
// sender has no seat, and with [ErrStale] if the command names another game. A reset that names an
// earlier game gives [ErrNoChange].
func (d *Draft) Actor(from *Session, c protocol.Command) (protocol.Mark, error) {
	switch {
	case len(from.Marks) == 0:
		return "", errNotSeated
	case c.Game != nil && *c.Game < d.Game.Number && c.Type == protocol.CommandReset:
		return "", ErrNoChange // both players have asked for the same restart
	case c.Game != nil && *c.Game != d.Game.Number:
		return "", ErrStale
	case len(from.Marks) == 2: // on a shared device, the sender acts for the side to move
		return d.mover(len(d.Game.Moves)), nil
	}
	return from.Marks[0], nil
}

// RequirePlaying returns nil while the game is in play, and otherwise not_started or game_over.
func (r Record) RequirePlaying() error {
	switch r.Status() {
	case protocol.StatusWaiting:
		return errNotStarted
	case protocol.StatusFinished:
		return errGameOver
	}
	return nil
}
