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

// sit gives a player the first free seat, or the one that is held for them.
func (d *draft) sit(who protocol.Player) error {
	held := d.marksOf(who.Player)
	if len(held) == 0 && d.othersWait() {
		return errSeatsTaken
	}
	if len(held) == 0 {
		d.named = &who
		_, err := d.takeFreeSeat(who)
		return err
	}
	if !d.Awaited.Of(held[0]) {
		return errAlreadyDone
	}
	d.Awaited = d.Awaited.With(held[0], false)
	if d.Tournament == "" {
		d.named = &who
		d.seat(held[0], who)
	}
	return nil
}

func (d *draft) hold(who protocol.Player) error {
	mark, err := d.takeFreeSeat(who)
	if err == nil {
		d.Awaited = d.Awaited.With(mark, who.Bot == "")
	}
	return err
}

// firstSeat is the one that is given out first.
func (s state) firstSeat() protocol.Mark {
	opener := s.mover(s.Game.StartPly)
	if s.Options.OpponentOpens && s.Game.Number == 1 {
		return opener.Other()
	}
	return opener
}

func (d *draft) takeFreeSeat(who protocol.Player) (protocol.Mark, error) {
	for _, mark := range []protocol.Mark{d.firstSeat(), d.firstSeat().Other()} {
		if d.Seats.Of(mark) == nil {
			d.seat(mark, who)
			if d.rotates() {
				d.Table.Newest = mark
			}
			return mark, nil
		}
	}
	return "", errSeatsTaken
}

// seat puts somebody in a seat, or in both on a shared device, under a name unlike the opponent's.
func (d *draft) seat(mark protocol.Mark, who protocol.Player) {
	d.noteReturn(mark, who.Player)
	d.Options.Rated = d.Options.Rated && !who.Program && who.Bot == ""
	if d.Options.Opponent == protocol.OpponentLocal {
		d.noteReturn(mark.Other(), who.Player)
		d.Seats = protocol.Sides[*protocol.Player]{O: &who, X: &who}
		return
	}
	if opponent := d.Seats.Of(mark.Other()); opponent != nil {
		who.Name = protocol.DistinctName(who.Name, opponent.Name)
	}
	d.Seats = d.Seats.With(mark, &who)
}

func (d *draft) stand(player string) error {
	if d.Tournament != "" {
		return errTournament
	}
	d.unseat(player, protocol.ReasonResigned)
	return nil
}

// unseat ends a game against the player who leaves it, if it is rated or has begun where the winner stays on.
func (d *draft) unseat(player string, reason protocol.Reason) {
	for _, mark := range d.marksOf(player) {
		counts := d.Options.Rated || d.rotates() && len(d.Game.Moves) > 0
		if counts && d.Status() == protocol.StatusPlaying {
			d.finish(mark.Other(), reason)
		}
		d.vacate(mark)
	}
}

// vacate keeps the board and the score, so that a friend can carry on from another device.
func (d *draft) vacate(mark protocol.Mark) {
	d.noteLeaving(mark)
	d.dropOffer()
	d.forgetRefusalsBy(mark)
	if d.Table.Run.Player == d.Seats.Of(mark).Player {
		d.Table.Run = run{}
	}
	d.Seats, d.Awaited = d.Seats.With(mark, nil), d.Awaited.With(mark, false)
}

// dropAbsentSeekers empties the seat of whoever came to a quick match and left before it began, but for one who is
// just coming back. Otherwise a newcomer would start a rated game against nobody.
func (d *draft) dropAbsentSeekers(here presence, except string) error {
	if !d.seeksMatch() {
		return errAlreadyDone
	}
	err := errAlreadyDone
	for _, mark := range marks {
		if who := d.Seats.Of(mark); who != nil && who.Player != except && !d.Awaited.Of(mark) && !here.online.Of(mark) {
			d.vacate(mark)
			err = nil
		}
	}
	return err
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
	d.named = &who
	d.seat(mark, who)
	if d.Seats.Of(mark).Name != name {
		return protocol.Errorf(protocol.CodeBadName, "that name is too like your opponent's")
	}
	return nil
}

func (d *draft) freeSeat(mark protocol.Mark, away bool) error {
	switch seat := d.Seats.Of(mark); {
	case seat == nil:
		return errAlreadyDone
	case d.Tournament != "":
		return errTournament
	case seat.Crowd:
		return protocol.Errorf(protocol.CodeForbidden, "that seat is the crowd's")
	case d.Options.Rated && !d.Awaited.Of(mark):
		return protocol.Errorf(protocol.CodeForbidden, "a seat cannot be freed in a rated room; claim the win instead")
	case !away && seat.Bot == "":
		return errNotAway
	case d.rotates():
		d.unseat(seat.Player, protocol.ReasonAbandoned)
		return nil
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
	case d.rotates():
		return errWinnerStays
	case d.Seats.Of(mark) != nil:
		return errSeatsTaken
	}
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
