package room

import (
	"github.com/google/uuid"

	"tttd/protocol"
)

// ErrSeatsTaken refuses a seat because none is free. If it is the answer to a join, the guest is
// still admitted, as a spectator.
var ErrSeatsTaken = protocol.Errorf(protocol.CodeFull, "both seats are taken")

var errNotAway = protocol.Errorf(protocol.CodeForbidden,
	"your opponent is not away: that takes a minute offline, in a rated game on their own turn, and never comes in a game that can take days")

// sit gives a session's player the seat that is held for them, or else the first free seat.
func (d *Draft) sit(from *Session, c protocol.Command) error {
	who, held := protocol.Player{Player: from.Player, Program: from.Program}, d.MarksOf(from.Player)
	switch {
	case from.Watching:
		return ErrNoChange
	case c.Game != nil && *c.Game != d.Game.Number:
		return ErrStale
	case len(held) == 0:
		d.Introduce(from)
		_, err := d.takeFreeSeat(who)
		return err
	case !d.Awaited.Of(held[0]):
		return ErrNoChange
	// Keep the guest's name, except in a tournament, which has named its players already.
	case d.PartOf == "":
		d.Introduce(from)
		d.put(held[0], who)
	}
	d.Awaited = d.Awaited.With(held[0], false)
	return nil
}

// Hold reserves the first free seat for a player, and the game waits until they have joined. It
// fails with [ErrSeatsTaken].
func (d *Draft) Hold(who protocol.Player) error {
	mark, err := d.takeFreeSeat(who)
	if err == nil {
		d.Awaited = d.Awaited.With(mark, !who.IsServers())
	}
	return err
}

// PassOver frees each seat that is held for a player who has not come. It is meant as [Wait.Then].
func (d *Draft) PassOver() error {
	for _, mark := range marks {
		if d.Awaited.Of(mark) {
			d.Vacate(mark)
		}
	}
	return nil
}

// firstSeat returns the seat that is given out first.
func (s state) firstSeat() protocol.Mark {
	if s.Options.OpponentOpens && s.Game.Number == 1 {
		return s.Opener().Other()
	}
	return s.Opener()
}

func (d *Draft) takeFreeSeat(who protocol.Player) (protocol.Mark, error) {
	for _, mark := range []protocol.Mark{d.firstSeat(), d.firstSeat().Other()} {
		if d.Seats.Of(mark) == nil {
			d.Seat(mark, who)
			return mark, nil
		}
	}
	return "", ErrSeatsTaken
}

// Seat puts a player in a seat, or in both seats if the room is for one shared device. A bot or a
// program makes the room unrated.
func (d *Draft) Seat(mark protocol.Mark, who protocol.Player) {
	d.LastTaken = mark
	d.put(mark, who)
	if d.Options.Opponent == protocol.OpponentLocal {
		d.put(mark.Other(), who)
	}
}

func (d *Draft) put(mark protocol.Mark, who protocol.Player) {
	d.noteReturn(mark, who.Player)
	d.Options.Rated = d.Options.Rated && !who.Program && who.Bot == "" && !protocol.IsMadeUp(who.Player)
	d.Seats = d.Seats.With(mark, &who)
}

// unseat empties a player's seats. If the room is rated or [Draft.LeavingLoses] is set, the player
// loses a game that is in play, for the given reason.
func (d *Draft) unseat(player string, reason protocol.Reason) error {
	held := d.MarksOf(player)
	if len(held) == 0 {
		return ErrNoChange
	}
	for _, mark := range held {
		if (d.Options.Rated || d.LeavingLoses) && d.Status() == protocol.StatusPlaying {
			d.Finish(mark.Other(), reason)
		}
		d.Vacate(mark)
	}
	return nil
}

// Vacate empties a seat and drops any offer. The board and the score stay, so that a friend can
// carry on from another device.
func (d *Draft) Vacate(mark protocol.Mark) {
	d.noteLeaving(mark)
	d.dropOffer()
	d.forgetRefusalsBy(mark)
	d.Seats, d.Awaited = d.Seats.With(mark, nil), d.Awaited.With(mark, false)
}

func (d *Draft) rename(from *Session, typed string) error {
	name, err := protocol.CleanName(typed)
	switch {
	case err != nil:
		return err
	case name == d.room.Named(from.Player).Name:
		return ErrNoChange
	case name != protocol.DistinctName(name, d.room.SeatNames(from.Player)...):
		return protocol.Errorf(protocol.CodeBadName, "that name is too like your opponent's")
	}
	d.newName = protocol.Player{Player: from.Player, Name: name}
	return nil
}

func (d *Draft) freeSeat(mark protocol.Mark) error {
	seat := d.Seats.Of(mark)
	switch {
	case seat == nil:
		return ErrNoChange
	case d.Options.Rated && !d.Awaited.Of(mark):
		return protocol.Errorf(protocol.CodeForbidden, "a seat cannot be freed in a rated room; claim the win instead")
	case !d.room.Presence().Away.Of(mark) && seat.Bot == "":
		return errNotAway
	}
	return d.unseat(seat.Player, protocol.ReasonAbandoned)
}

func (d *Draft) callBot(mark protocol.Mark, level protocol.Level) error {
	options, err := protocol.Options{Opponent: protocol.OpponentBot, Level: level}.Normalize()
	if err != nil {
		return err
	}
	if d.Seats.Of(mark) != nil {
		return ErrSeatsTaken
	}
	d.Seat(mark, BotPlayer(options.Level))
	return nil
}

// BotPlayer returns the built-in bot of a level. Its id has a different UUID version from the ids
// that tokens give, so nobody can pose as the bot.
func BotPlayer(level protocol.Level) protocol.Player {
	return protocol.Player{
		Player: uuid.NewSHA1(uuid.NameSpaceURL, []byte("tttd:bot:"+protocol.Ladder()[level.Rung()-1])).String(),
		Name:   level.BotName(),
		Bot:    level,
	}
}
