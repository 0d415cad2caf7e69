package room

// Who sits down next, where the winner stays on.

import (
	"cmp"

	"tttd/protocol"
)

type run struct {
	Player string `json:"player"`
	Wins   int    `json:"wins"`
}

// rotate follows a game that is over with the next.
func (d *draft) rotate() error {
	leaver, free := d.givesWay(), len(d.freeSeats())
	if who := d.Seats.Of(leaver); who != nil && !d.isNewcomer(leaver) && len(d.Table.Queue) > free {
		stalled := d.Game.Result.Reason == protocol.ReasonAbandoned
		d.vacate(leaver)
		if !stalled {
			d.joinQueue(*who)
		}
	}
	return d.nextGame("", nil)
}

// givesWay returns the loser or, after a draw, whoever has sat longer.
func (s state) givesWay() protocol.Mark {
	if winner := s.Game.Result.Winner; winner != "" {
		return winner.Other()
	}
	secondToSit := s.Options.First.Other()
	if s.Options.OpponentOpens {
		secondToSit = s.Options.First
	}
	return cmp.Or(s.Table.Newest, secondToSit).Other()
}

func (r Record) freeSeats() (free []protocol.Mark) {
	for _, mark := range marks {
		if r.Seats.Of(mark) == nil {
			free = append(free, mark)
		}
	}
	return free
}

// seatQueue follows every change, so no seat is free while somebody waits for it. One who is not there is called.
func (d *draft) seatQueue(sessionOf func(player string) *Session) (err error) {
	for d.Game.Result == nil && d.othersWait() && len(d.freeSeats()) > 0 && !d.Closed {
		mark, player := d.freeSeats()[0], d.Table.Queue[0]
		d.leaveQueue(player)
		who, here := d.names.player(player), sessionOf(player)
		who.Program = here != nil && here.program
		d.seat(mark, who)
		d.Awaited, d.Table.Newest = d.Awaited.With(mark, here == nil), mark
		if len(d.Game.Moves) == 0 {
			d.Game.First = mark
			d.position, err = d.Position()
		}
	}
	return err
}

// isCalled reports whether a seat is held for somebody who came from the queue.
func (r Record) isCalled(player string) bool {
	held := r.marksOf(player)
	return r.rotates() && len(held) > 0 && r.Awaited.Of(held[0])
}

// passOver frees the seats of those who were called, and have not come.
func (d *draft) passOver() error {
	for _, mark := range marks {
		if d.Awaited.Of(mark) {
			d.vacate(mark)
		}
	}
	return nil
}

// resetAtTable lets nobody restart their way out of a loss, or keep the queue waiting.
func (d *draft) resetAtTable(mark protocol.Mark, change *protocol.GameChange) error {
	begun := len(d.Game.Moves) > 0 || d.Game.Result != nil
	switch {
	case d.othersWait() && (begun || mark != d.Game.First): // the time to open runs on, so the choice is the opener's
		return errOthersWait
	case d.othersWait() && change == nil:
		return errAlreadyDone
	case d.othersWait():
		change.First = d.Game.First
	case begun && d.Status() == protocol.StatusPlaying, d.Options.Rated && d.Seats.Of(mark.Other()) != nil:
		return d.propose(protocol.Offer{Kind: protocol.OfferReset, By: mark, Options: change})
	}
	return d.nextGame(mark, change)
}

func (d *draft) countRun(result protocol.Result) {
	t := &d.Table
	switch winner := d.seatedIDs().Of(result.Winner); {
	case result.Winner == "":
		t.Run = run{}
	case winner == t.Run.Player:
		t.Run.Wins++
	default:
		t.Run = run{winner, 1}
	}
	if t.Run.Wins > t.Best.Wins {
		t.Best = t.Run
	}
}
