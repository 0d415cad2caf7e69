package room

import (
	"runtime"
	"time"

	"golang.org/x/time/rate"
)

const (
	spectatorBurst = 10
	// More spectators than this are served after a yield to the players.
	manySpectators = 32
)

// spectatorNews is what the players have been told, and the spectators not yet.
type spectatorBacklog struct {
	// pace is nil until there is news. It runs on real time, as games go on while play time stands still.
	pace *rate.Limiter
	// due is zero unless something is held back.
	due      time.Time
	newState bool
	// renames has the newest speaker frame of each player.
	renames map[string][]byte
}

// tellSpectatorsInTurn tells them now if the pace allows, and otherwise has the room wake when it does.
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

// tellSpectators sends whatever is held back, whatever the pace.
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
		// The players' writers run first. Before 1,000 spectators, the opponent then has a move in 1.8 ms and not 3.6.
		runtime.Gosched()
	}
	frame := r.frame().Encode()
	for _, s := range r.spectators {
		s.peer.SendState(frame)
	}
}

// showHeldState is for a spectator who cannot wait for the others: one who is due a reply, or has just been welcomed.
func (r *Room) sendPendingState(s *Session) {
	if r.backlog.newState && s.Present && len(s.Marks) == 0 {
		s.peer.SendState(r.frame().Encode())
	}
}
