package room

import (
	"runtime"
	"time"

	"tttd/protocol"
)

// An audience larger than crowd is served after a yield to the players.
const crowd = 32

func (r *room) frame(now time.Time) protocol.State {
	return r.state.frameView(now, r.observePresence(now), len(r.audience))
}

// broadcast encodes the state once and gives it to everyone, players first.
func (r *room) broadcast(now time.Time) {
	r.toldPresence, r.toldAudience = r.observePresence(now), len(r.audience)
	if r.empty() {
		return
	}
	frame := r.state.frameView(now, r.toldPresence, r.toldAudience).Encode()
	for _, s := range r.seated {
		s.peer.SendState(frame)
	}
	if len(r.audience) > crowd {
		runtime.Gosched() // the players' writers run before a thousand others are started
	}
	for _, s := range r.audience {
		s.peer.SendState(frame)
	}
}
