package room

import (
	"github.com/google/uuid"

	"tttd/protocol"
)

// ErrSeatsTaken makes a spectator of somebody who joins.
var ErrSeatsTaken = protocol.Errorf(protocol.CodeFull, "both seats are taken")

var errNotAway = protocol.Errorf(protocol.CodeForbidden,
	"your opponent is not away: that takes a minute offline, in a rated game on their own turn, and never comes in a game that can take days")

// sit gives a player the first free seat, or the one that is held for them.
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
	case d.PartOf == "": // an event has named its players already
		d.Introduce(from)
		d.put(held[0], who)
	}
	d.Awaited = d.Awaited.With(held[0], false)
	return nil
}

// Hold keeps the first free seat for somebody. Play waits until they have come.
func (d *Draft) Hold(who protocol.Player) error {
	mark, err := d.takeFreeSeat(who)
	if err == nil {
		d.Awaited = d.Awaited.With(mark, !who.IsServers())
	}
	return err
}

// PassOver is the end of a [Wait] for somebody to come: it frees the seats that are held.
func (d *Draft) PassOver() error {
	for _, mark := range marks {
		if d.Awaited.Of(mark) {
			d.Vacate(mark)
		}
	}
	return nil
}

// firstSeat is the one that is given out first.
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

// Seat puts somebody new in a seat, or in both on a shared device.
func (d *Draft) Seat(mark protocol.Mark, who protocol.Player) {
	d.LastTaken = mark
	d.put(mark, who)
	if d.Options.Opponent == protocol.OpponentLocal {
		d.put(mark.Other(), who)
	}
}

func (d *Draft) put(mark protocol.Mark, who protocol.Player) {
	d.noteReturn(mark, who.Player)
	d.Options.Rated = d.Options.Rated && !who.Program && who.Bot == ""
	d.Seats = d.Seats.With(mark, &who)
}

// unseat ends a game against the player who leaves it, if it is rated or the mode says so.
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

// Vacate keeps the board and the score, so that a friend can carry on from another device.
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

// BotPlayer returns the server's own bot of a level. Its id is of another UUID version than any that a token gives.
func BotPlayer(level protocol.Level) protocol.Player {
	return protocol.Player{
		Player: uuid.NewSHA1(uuid.NameSpaceURL, []byte("tttd:bot:"+protocol.Ladder()[level.Rung()-1])).String(),
		Name:   level.BotName(),
		Bot:    level,
	}
}
