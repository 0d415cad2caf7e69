package room

import (
	"time"

	"tttd/protocol"
)

func (r *room) frame() protocol.State {
	now, stopped := r.registry.config.PlayTime()
	frame := r.state.frameView(now, r.observePresence(now), len(r.spectators))
	if stopped && frame.Clock != nil {
		frame.Clock.Running = ""
	}
	if !r.waitEnds.IsZero() && !stopped {
		frame.DueMS = max(1, r.waitEnds.Sub(now).Milliseconds())
	}
	return frame
}

// broadcast gives the state to the players at once, and to the spectators at their pace.
func (r *room) broadcast(now time.Time) {
	r.toldPresence, r.toldSpectators = r.observePresence(now), len(r.spectators)
	if len(r.seated) > 0 {
		frame := r.frame().Encode()
		for _, s := range r.seated {
			s.peer.SendState(frame)
		}
	}
	r.news.newState = true
	r.tellSpectatorsInTurn()
}
