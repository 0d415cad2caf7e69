package room

import (
	"runtime"
	"time"

	"golang.org/x/time/rate"
)

const (
	// spectatorBurst is how many states spectators get before [Config.SpectatorPace] applies.
	spectatorBurst = 10
	// With more than manySpectators, the room lets the goroutines that write to the players run
	// before it sends a state to the spectators.
	manySpectators = 32
)

// A spectatorBacklog is what has been sent to the players, and not yet to the spectators.
type spectatorBacklog struct {
	// pace limits how often the backlog is flushed, and is nil until first needed. It runs on real
	// time, as games go on while an outage has stopped [Config.PlayTime].
	pace *rate.Limiter
	// due is when to flush the backlog. It is zero unless something is held back.
	due      time.Time
	newState bool
	// renames has, by player id, the newest unsent frame that relabels or hides that player's chat
	// lines.
	renames map[string][]byte
}

// flushSpectatorsAtPace sends the spectators their held-back frames now if [Config.SpectatorPace]
// allows, and otherwise has the room wake when it does.
func (r *Room) flushSpectatorsAtPace() {
	backlog, every := &r.backlog, r.registry.config.SpectatorPace
	if len(r.spectators) == 0 || !backlog.newState && len(backlog.renames) == 0 {
		*backlog = spectatorBacklog{pace: backlog.pace}
		return
	}
	if backlog.pace == nil {
		backlog.pace = rate.NewLimiter(rate.Every(every), spectatorBurst)
	}
	if backlog.pace.Allow() {
		r.flushSpectators()
		return
	}
	untilAllowed := time.Duration((1 - backlog.pace.Tokens()) * float64(every))
	backlog.due = r.Now().Add(untilAllowed + time.Millisecond)
}

// flushSpectators sends the spectators their held-back frames now, ignoring [Config.SpectatorPace].
func (r *Room) flushSpectators() {
	backlog := r.backlog
	r.backlog = spectatorBacklog{pace: backlog.pace}
	for _, frame := range backlog.renames {
		for _, s := range r.spectators {
			s.peer.Send(frame)
		}
	}
	if !backlog.newState {
		return
	}
	if len(r.spectators) > manySpectators {
		// Let the players' writers run first. With 1,000 spectators, a move then reaches the
		// opponent in 1.8 ms and not 3.6.
		runtime.Gosched()
	}
	frame := r.frame().Encode()
	for _, s := range r.spectators {
		s.peer.SendState(frame)
	}
}

// sendPendingState sends a held-back state to one spectator who cannot wait for the next flush,
// because they are due a reply or have just been welcomed.
func (r *Room) sendPendingState(s *Session) {
	if r.backlog.newState && s.Present && len(s.Marks) == 0 {
		s.peer.SendState(r.frame().Encode())
	}
}
