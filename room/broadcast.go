package room

import (
	"runtime"
	"time"

	"tttd/protocol"
)

// More spectators than this are served after a yield to the players.
const manySpectators = 32

func (r *room) frame() protocol.State {
	now, stopped := r.registry.config.PlayTime()
	frame := r.state.frameView(now, r.observePresence(now), len(r.spectators))
	if stopped && frame.Clock != nil {
		frame.Clock.Running = ""
	}
	if r.state.rotates() && !r.waitEnds.IsZero() && !stopped {
		frame.DueMS = max(1, r.waitEnds.Sub(now).Milliseconds())
	}
	return frame
}

// broadcast encodes the state once and gives it to everyone, players first.
func (r *room) broadcast(now time.Time) {
	r.toldPresence, r.toldSpectators = r.observePresence(now), len(r.spectators)
	if r.empty() {
		return
	}
	frame := r.frame().Encode()
	for _, s := range r.seated {
		s.peer.SendState(frame)
	}
	if len(r.spectators) > manySpectators {
		runtime.Gosched() // the players' writers run before a thousand others are started
	}
	for _, s := range r.spectators {
		s.peer.SendState(frame)
	}
}
