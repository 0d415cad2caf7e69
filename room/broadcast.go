package room

import (
	"time"

	"tttd/protocol"
)

// frame builds the state frame as of now: the game, who is seated and online, and the mode's part.
func (r *Room) frame() *protocol.State {
	now, stopped := r.registry.config.PlayTime()
	frame, here := r.state.frameView(now), r.observePresence(now)
	frame.Spectators, frame.Actions = len(r.spectators), r.allowedActions()
	for _, mark := range marks {
		if who := r.namedSeats.Of(mark); who != nil {
			seat := who.InSeat()
			seat.Online, seat.Away, seat.Newcomer = here.Online.Of(mark), here.Away.Of(mark), frame.Result != nil && r.state.IsNewcomer(mark)
			seat.Unseen = r.state.Unseen.Of(mark)
			frame.Seats = frame.Seats.With(mark, &seat)
		}
	}
	if moved := r.state.Game.MovedS; moved != 0 && (!here.Online.O || !here.Online.X) {
		frame.MovedAt = new(time.Unix(moved, 0).UTC())
	}
	if stopped && frame.Clock != nil {
		frame.Clock.Running = ""
	}
	if !r.waitEnds.IsZero() && !stopped {
		frame.DueMS = max(1, r.waitEnds.Sub(now).Milliseconds())
	}
	r.mode.Show(&frame)
	return &frame
}

// broadcast sends the state to the players at once, and to the spectators as soon as
// [Config.SpectatorPace] allows.
func (r *Room) broadcast() {
	frame := r.frame().Encode()
	r.sentPresence, r.sentSpectators, r.backlog.newState = r.lastPresence, len(r.spectators), true
	for _, s := range r.seated {
		s.peer.SendState(frame)
	}
	r.flushSpectatorsAtPace()
}
