// Package quick is the mode of a room that quick match has made to pair two strangers. Until the
// first game begins, a player who disconnects gives up their seat. Otherwise the next player would
// start a rated game against nobody.
package quick

import (
	"time"

	"tttd/protocol"
	"tttd/room"
)

// Name is this mode's name in [room.Record.Mode].
const Name = "quick"

// The kinds of [room.Order], or request, that the lobby sends to a room as it pairs strangers. Each
// comment names the fields of the order that are read.
const (
	// Pair holds the free seat for Player. It fails with full unless another player is waiting in
	// the room or is on their way. Mark, if set, says that the holder of that seat is still
	// waiting, though not connected to the room.
	Pair room.OrderKind = "pair"

	// StopSeeking frees Player's seat, if the first game has not begun.
	StopSeeking room.OrderKind = "stop_seeking"
)

const (
	// onTheWay is how long somebody may take from asking for a match to opening its room.
	onTheWay = 10 * time.Second
	// PartnerTime is how long a player who has come waits before the absent partner's seat is
	// freed.
	PartnerTime = 12 * time.Second
	// timeToOpen is how long a rated game may wait for its first move before it is aborted. No
	// clock runs until that move.
	timeToOpen = 30 * time.Second
)

// Setup returns the setup of a room in which a seat is held for seeker, who waits for an opponent.
func Setup(options protocol.Options, seeker protocol.Player) room.Setup {
	return room.Setup{Options: options, Held: []protocol.Player{seeker}, Mode: Name}
}

type mode struct {
	room.Plain
	room *room.Room
}

// New returns the mode for one room.
func New(r *room.Room) room.Mode { return mode{room: r} }

// IsSeeking reports whether a room is a quick match whose first game has yet to begin.
func IsSeeking(r room.Record) bool {
	return r.Mode == Name && r.Options.Rated && !r.Played && r.Status() == protocol.StatusWaiting
}

func (m mode) Decide(d *room.Draft, from *room.Session, c protocol.Command) error {
	if c.Type == protocol.CommandJoin || c.Type == protocol.CommandSit {
		// A restart drops connections without a call of SessionChanged, so check here too.
		_ = m.dropAbsent(d, from.Player)
	}
	if c.Options != nil && len(from.Marks) > 0 && IsSeeking(d.Record) {
		if change, _ := d.SpellOut(c.Options); change != nil {
			return protocol.Errorf(protocol.CodeForbidden, "a quick match is for the game that was asked for; ask for another")
		}
	}
	return d.Decide(from, c)
}

// FollowUp starts the first game's clocks and deadlines even if a player does not have the room on
// screen, as both have just asked for the game. A rematch waits until the players have seen it.
func (mode) FollowUp(d *room.Draft) error {
	d.WaitsForNobody = d.Game.Number == 1
	return nil
}

func (m mode) SessionChanged(s *room.Session) {
	if !s.Present && len(s.Marks) > 0 {
		// If this fails, the next join or sit frees the seat.
		_ = m.room.Change(func(d *room.Draft) error { return m.dropAbsent(d, "") })
	}
}

// dropAbsent frees the seats of players who came and have left again, unless the first game has
// begun. It spares except, who is just coming back, and returns [room.ErrNoChange] if it frees
// none.
func (m mode) dropAbsent(d *room.Draft, except string) error {
	err, online := room.ErrNoChange, m.room.Presence().Online
	if !IsSeeking(d.Record) {
		return err
	}
	for _, mark := range protocol.Marks {
		if who := d.Seats.Of(mark); who != nil && who.Player != except && !d.Awaited.Of(mark) && !online.Of(mark) {
			d.Vacate(mark)
			err = nil
		}
	}
	return err
}

func (m mode) Obey(d *room.Draft, order room.Order) error {
	held := d.MarksOf(order.Player.Player)
	switch order.Kind {
	case Pair:
		if len(held) > 0 || !d.Options.Rated || d.Played || !m.somebodyWaits(d.Record, order.Mark) {
			return protocol.Errorf(protocol.CodeFull, "nobody is waiting in this room")
		}
		return d.Hold(order.Player)

	case StopSeeking:
		if len(held) == 0 || !IsSeeking(d.Record) {
			return room.ErrNoChange
		}
		d.Vacate(held[0])
		return nil
	}
	return d.Obey(order)
}

// somebodyWaits reports whether a new player would find an opponent: a seated player is online,
// asked for a match only moments ago, or holds the seat vouchedFor, whose holder the caller knows
// to be waiting outside the room.
func (m mode) somebodyWaits(r room.Record, vouchedFor protocol.Mark) bool {
	online := m.room.Presence().Online
	coming := (r.Awaited.O || r.Awaited.X) && time.Since(time.UnixMilli(r.Game.StartedMS)) < onTheWay
	return online.O || online.X || coming || vouchedFor != "" && r.Seats.Of(vouchedFor) != nil
}

// Wait limits the time for the second player to come, and then the time for the first move.
func (mode) Wait(r room.Record) room.Wait {
	if !r.Closed && r.Seats.O != nil && r.Seats.X != nil && r.Awaited.O != r.Awaited.X {
		return room.Wait{For: r.SeatedIDs(), Length: PartnerTime, Then: (*room.Draft).PassOver}
	}
	if r.Closed || !r.Options.Rated || r.Begun() || r.Status() != protocol.StatusPlaying {
		return room.Wait{}
	}
	return room.Wait{For: r.Game.ID, Length: timeToOpen, EvenIfEmpty: true, Then: func(d *room.Draft) error {
		d.FinishLate("", protocol.ReasonAborted, protocol.DeadlineToMove)
		return nil
	}}
}

func (mode) Show(frame *protocol.State) { frame.Quick = true }

// IsPaired reports whether a player has an opponent in a room, and its game has not begun.
func IsPaired(r room.Record, player string) bool {
	return r.Seats.O != nil && r.Seats.X != nil && len(r.MarksOf(player)) > 0 && r.Status() == protocol.StatusWaiting && !r.Closed
}
