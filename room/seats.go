package room

import (
	"strings"

	"github.com/google/uuid"

	"tttd/protocol"
)

var (
	errSeatsTaken = protocol.Errorf(protocol.CodeFull, "both seats are taken")
	errNotAway    = protocol.Errorf(protocol.CodeForbidden, "your opponent has not been offline for a minute")
)

// sit gives a player the first free seat, opener first, or names the one held for them.
func (d *draft) sit(player, name string) error {
	if held := d.marksOf(player); len(held) > 0 {
		if d.Seats.Of(held[0]).Name != "" {
			return errAlreadyDone
		}
		d.seat(held[0], protocol.Player{Player: player, Name: name})
		return nil
	}
	for _, mark := range []protocol.Mark{d.Game.First, d.Game.First.Other()} {
		if d.Seats.Of(mark) == nil {
			d.seat(mark, protocol.Player{Player: player, Name: name})
			return nil
		}
	}
	return errSeatsTaken
}

// seat puts somebody in a seat, or in both on a shared device, under a name unlike the opponent's.
func (d *draft) seat(mark protocol.Mark, who protocol.Player) {
	if d.Options.Opponent == protocol.OpponentLocal {
		d.Seats = protocol.Sides[*protocol.Player]{O: &who, X: &who}
		return
	}
	if opponent := d.Seats.Of(mark.Other()); opponent != nil && who.Name != "" {
		who.Name = protocol.DistinctName(who.Name, shownName(opponent))
	}
	d.Seats = d.Seats.With(mark, &who)
}

func (d *draft) stand(player string) error {
	if d.Tournament != "" {
		return errTournament
	}
	for _, mark := range d.marksOf(player) {
		if d.Options.Rated && d.Status() == protocol.StatusPlaying {
			d.finish(mark.Other(), protocol.ReasonResigned)
		}
		d.vacate(mark)
	}
	return nil
}

// vacate keeps the board and the score, so that a friend can carry on from another device.
func (d *draft) vacate(mark protocol.Mark) {
	d.Seats = d.Seats.With(mark, nil)
	d.Offer = nil
}

func (d *draft) rename(mark protocol.Mark, typed string) error {
	if d.Tournament != "" {
		return errTournament
	}
	name, err := protocol.CleanName(typed)
	if err != nil {
		return err
	}
	who := *d.Seats.Of(mark)
	if who.Name == name {
		return errAlreadyDone
	}
	who.Name = name
	if d.seat(mark, who); d.Seats.Of(mark).Name != name {
		return protocol.Errorf(protocol.CodeBadName, "that name is too like your opponent's")
	}
	return nil
}

func (d *draft) freeSeat(mark protocol.Mark, away bool) error {
	switch seat := d.Seats.Of(mark); {
	case seat == nil:
		return errAlreadyDone
	case d.Options.Rated:
		return protocol.Errorf(protocol.CodeForbidden, "a seat cannot be freed in a rated room; claim the win instead")
	case !away && seat.Bot == "":
		return errNotAway
	}
	d.vacate(mark)
	return nil
}

func (d *draft) callBot(mark protocol.Mark, level protocol.Level) error {
	options, err := protocol.Options{Opponent: protocol.OpponentBot, Level: level}.Normalize()
	switch {
	case err != nil:
		return err
	case d.Tournament != "":
		return errTournament
	case d.Seats.Of(mark) != nil:
		return errSeatsTaken
	}
	d.Options.Rated = false
	d.seat(mark, botPlayer(options.Level))
	return nil
}

// botPlayer's id is of another UUID version than any that a token gives.
func botPlayer(level protocol.Level) protocol.Player {
	return protocol.Player{
		Player: uuid.NewSHA1(uuid.NameSpaceURL, []byte("tttd:bot:"+level)).String(),
		Name:   strings.ToUpper(string(level[:1])) + string(level[1:]) + " bot",
		Bot:    level,
	}
}

// shownName stands in for the name of somebody whose seat is held, until they come.
func shownName(who *protocol.Player) string {
	if who.Name != "" {
		return who.Name
	}
	return protocol.FriendlyName(who.Player)
}
