package winnerstays

// This file decides who sits down next, and when.

import (
	"slices"
	"time"

	"tttd/protocol"
	"tttd/room"
)

const pauseBetweenGames, timeToCome, timeToMove = 4 * time.Second, 12 * time.Second, 30 * time.Second

func freeSeats(r room.Record) []protocol.Mark {
	return slices.DeleteFunc([]protocol.Mark{protocol.O, protocol.X}, func(mark protocol.Mark) bool { return r.Seats.Of(mark) != nil })
}

// FollowUp adds the result of a game that has just ended to the streaks of wins and, unless the
// game is over, fills free seats from the queue.
func (m *mode) FollowUp(d *room.Draft) error {
	state := stateOf(d.Record)
	if d.Ended != nil && d.Ended.Result != nil {
		state.count(*d.Ended)
	}
	if len(d.MarksOf(state.Run.Player)) == 0 {
		state.Run = run{}
	}
	for d.Game.Result == nil && len(state.Queue) > 0 && len(freeSeats(d.Record)) > 0 && !d.Closed {
		if err := m.seat(d, freeSeats(d.Record)[0], state.Queue[0]); err != nil {
			return err
		}
		state.Queue = state.Queue[1:]
	}
	d.WaitsForNobody = len(state.Queue) > 0
	d.SetModeState(state)
	return nil
}

// seat gives a seat to a player from the queue, and holds it for them if they are not connected. If
// nobody has moved yet, the new player opens.
func (m *mode) seat(d *room.Draft, mark protocol.Mark, player string) error {
	who, isHere := protocol.Player{Player: player}, false
	for _, s := range m.room.Sessions() {
		if s.Player == player && !s.Observing {
			s.Watching, who.Program, isHere = false, s.Program, true
		}
	}
	d.Seat(mark, who)
	d.Awaited = d.Awaited.With(mark, !isHere)
	if d.Begun() {
		return nil
	}
	return d.SetOpener(mark)
}

// count updates the streaks with a finished game.
func (s *State) count(game protocol.Game) {
	switch winner := game.Players.Of(game.Result.Winner); {
	case game.Result.Winner == "":
		s.Run = run{}
	case winner.Player == s.Run.Player:
		s.Run.Wins++
	default:
		s.Run = run{winner.Player, 1}
	}
	if s.Run.Wins > s.Best.Wins {
		s.Best = s.Run
	}
}

// A turn identifies the countdown for one move. It leaves out the game's id, so that the first
// player gains no time by restarting with other options.
type turn struct {
	made  int
	seats protocol.Sides[string]
}

// Wait returns the countdown that applies: the pause between games, the time for a player from the
// queue to come to their seat, or the time for a move while others queue and no clock runs.
func (*mode) Wait(r room.Record) room.Wait {
	switch status := r.Status(); {
	case r.Closed:
	case status == protocol.StatusFinished && (othersWait(r) || len(freeSeats(r)) == 0):
		return room.Wait{For: r.Game.ID, Length: pauseBetweenGames, Then: rotate}
	case r.Awaited.O || r.Awaited.X:
		return room.Wait{For: r.SeatedIDs(), Length: timeToCome, Then: (*room.Draft).PassOver}
	case status == protocol.StatusPlaying && othersWait(r) && !r.ClockRuns():
		return room.Wait{For: turn{r.Game.Made(), r.SeatedIDs()}, Length: timeToMove, Then: (*room.Draft).LoseByStalling}
	}
	return room.Wait{}
}

// rotate starts the next game. If the queue needs a seat, the loser goes to the back of the queue;
// after a draw, the player who has sat longer does. A player who lost by stalling is not queued.
func rotate(d *room.Draft) error {
	state, result := stateOf(d.Record), d.Game.Result
	leaver := d.LastTaken.Other()
	if result.Winner != "" {
		leaver = result.Winner.Other()
	}
	if who := d.Seats.Of(leaver); who != nil && !d.IsNewcomer(leaver) && len(state.Queue) > len(freeSeats(d.Record)) {
		d.Vacate(leaver)
		if result.Reason != protocol.ReasonAbandoned {
			state.Queue = append(state.Queue, who.Player)
			d.SetModeState(state)
		}
	}
	return d.NextGame("", nil)
}
