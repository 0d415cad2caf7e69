package room

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"tttd/protocol"
)

const (
	// linger keeps an empty room in memory, so that a reload does not cost a claim.
	linger = 5 * time.Second
	// reloadEvery is how often a room tries a store that has failed.
	reloadEvery = time.Second
	// While play time stands still, a deadline that is near stays near, and is looked at only this often.
	outagePollEvery = 250 * time.Millisecond
)

var errUnavailable = protocol.Errorf(protocol.CodeUnavailable, "the server cannot store changes just now; try again shortly")

// A Room is the goroutine that owns one record. Its methods are for its [Mode].
//
// Other goroutines touch only inbox, done and, once done is closed, loadErr.
type Room struct {
	registry *Registry
	code     string
	// inbox has no buffer: a sender waits its turn, and no task is left behind when the room stops.
	inbox   chan func()
	done    chan struct{}
	loadErr error

	state state
	epoch int64
	// reloadAt is set after a failed commit, while the store may be ahead of state.
	reloadAt time.Time
	// failedAt is when that commit was decided.
	failedAt time.Time
	usedAt   time.Time
	stopped  bool

	mode Mode
	wait Wait
	// waitEnds and remindAt are zero while there is nothing to wait for.
	waitEnds, remindAt time.Time
	reminder           func()

	members
	names         map[string]shownName
	namedSeats    protocol.Sides[*protocol.Player]
	backlog       spectatorBacklog
	recentChat    []protocol.Chat
	spectatorChat *rate.Limiter // nil until a spectator speaks
}

func (r *Room) run() {
	defer r.exit()
	r.loadErr = r.load()
	if r.loadErr != nil {
		return
	}
	r.usedAt = r.Now()
	timer := time.NewTimer(linger)
	defer timer.Stop()
	var armedFor time.Time
	for !r.stopped {
		if next := r.nextDeadline(); next.IsZero() {
			timer.Stop()
			armedFor = next
		} else if !next.Equal(armedFor) {
			timer.Reset(r.until(next))
			armedFor = next
		}
		select {
		case task := <-r.inbox:
			if task(); r.empty() {
				r.usedAt = r.Now()
			}
		case <-timer.C:
			armedFor = time.Time{}
			r.wake()
		}
	}
	r.flushSpectators()
}

// Now returns the play time, in which a room keeps all its times.
func (r *Room) Now() time.Time {
	now, _ := r.registry.config.PlayTime()
	return now
}

// until returns how long to sleep for a deadline. After an outage the room wakes early, and finds nothing due.
func (r *Room) until(deadline time.Time) time.Duration {
	now, stopped := r.registry.config.PlayTime()
	if stopped {
		return max(deadline.Sub(now), outagePollEvery)
	}
	return deadline.Sub(now)
}

func (r *Room) exit() {
	if cause := recover(); cause != nil {
		r.registry.config.Logger.Error("room panicked, and will reload", "room", r.code, "panic", cause, "stack", string(debug.Stack()))
		r.loadErr = errUnavailable
	}
	if r.epoch != 0 {
		// Released first, so that whoever reconnects finds the room free. Failing only makes them wait.
		_ = r.registry.config.Store.Release(context.Background(), r.code, r.epoch)
	}
	r.closeSessions(protocol.CloseRestart)
	for player := range r.names {
		r.registry.unsubscribeFromName(player, r)
	}
	r.registry.forget(r)
	close(r.done)
}

// nextDeadline returns when the room must next act by itself, or zero for never.
func (r *Room) nextDeadline() time.Time {
	next := r.reloadAt
	if next.IsZero() {
		next = earlier(r.state.timeoutAt(), earlier(r.waitEnds, r.remindAt))
	}
	if !r.empty() {
		return earlier(next, earlier(r.backlog.due, r.presenceDeadline()))
	}
	if r.hasDeadline() {
		return next
	}
	return r.usedAt.Add(linger)
}

// hasDeadline reports whether the game ends by itself unless somebody moves. Such a room stays in memory, even if it is empty.
func (r *Room) hasDeadline() bool { return r.state.ClockRuns() || r.wait.EvenIfEmpty }

func (r *Room) wake() {
	if r.empty() && !r.hasDeadline() {
		r.stopped = true
		return
	}
	// A failure has set reloadAt, which brings the room back here.
	if r.catchUp(r.Now()) == nil && isDue(r.remindAt, r.Now()) {
		r.remindAt = time.Time{}
		r.reminder()
	}
	r.announcePresence(r.Now())
	r.flushSpectatorsAtPace()
}

// catchUp does what is due before anything else may be decided.
func (r *Room) catchUp(now time.Time) error {
	if !r.reloadAt.IsZero() {
		if err := r.load(); err != nil {
			return r.reloadAfter(err)
		}
		r.reviewAll()
	}
	if r.state.hasTimedOut(now) {
		return r.commit(now, (*Draft).timeOut)
	}
	if isDue(r.waitEnds, now) {
		return r.commit(now, r.wait.Then)
	}
	return nil
}

func (r *Room) load() error {
	record, epoch, err := r.registry.config.Store.Claim(context.Background(), r.code)
	if err != nil {
		return err
	}
	r.epoch = epoch
	if record.Closed {
		return errClosed
	}
	loaded, err := restore(record, r.Now())
	if err != nil {
		return err
	}
	if !r.reloadAt.IsZero() {
		r.wait = Wait{} // its players may have been shut out
	}
	// The clocks carry on from the failure. If that was the flag's fall, the side to move may have been shut out, and starts the turn again.
	if !r.reloadAt.IsZero() && loaded.Seq == r.state.Seq && !r.state.hasTimedOut(r.failedAt) {
		loaded.since = loaded.since.Add(-r.failedAt.Sub(r.state.since))
	}
	r.reloadAt = time.Time{}
	mode := r.modeOf(record)
	r.adopt(loaded, mode, mode.Wait(record))
	return nil
}

// Change is the only way in which a room's state changes: decide, commit, then tell.
func (r *Room) Change(decide func(*Draft) error) error {
	now := r.Now()
	if err := r.catchUp(now); err != nil {
		return err
	}
	return r.commit(now, decide)
}

func (r *Room) commit(now time.Time, decide func(*Draft) error) error {
	d := r.draft(now)
	err := decide(d)
	mode := r.modeOf(d.Record)
	if err == nil {
		err = mode.FollowUp(d)
	}
	if errors.Is(err, ErrNoChange) {
		return nil
	} else if err != nil {
		return err
	}
	if d.newName.Name != "" && r.registry.config.Names.Keep(d.newName.Player, d.newName.Name) != nil {
		return errUnavailable
	}
	d.updateUnseen(r.state.Record)
	wait := mode.Wait(d.Record)
	d.updateCountdown(r.endOf(wait, now), now)
	change := Change{
		Epoch: r.epoch, Before: r.state.Record, Record: d.Record, HadDeadline: r.hasDeadline(), HasDeadline: d.ClockRuns() || wait.EvenIfEmpty,
		NewGame: d.Game.ID != r.state.Game.ID, Ended: d.Ended,
	}
	if err := r.registry.config.Store.Commit(context.Background(), change); err != nil {
		r.failedAt = now
		return r.reloadAfter(err)
	}
	if d.Turn() != r.state.Turn() {
		d.since = r.Now() // a turn begins when it is told, not while it is being stored
	}
	r.adopt(d.state, mode, wait)
	if d.newName.Name != "" {
		r.review(d.newName.Player)
	}
	return nil
}

// adopt makes a stored state the room's, and tells everyone.
func (r *Room) adopt(next state, mode Mode, wait Wait) {
	seatsChanged := next.Seats != r.state.Seats || next.Awaited != r.state.Awaited
	if next.winCanBeClaimed() && next.Turn() != r.state.Turn() {
		r.offlineSince = protocol.Sides[time.Time]{} // each turn has its whole minute
	}
	r.state, r.mode = next, mode
	r.wait, r.waitEnds = wait, r.endOf(wait, r.Now())
	var wereSeated []*Session
	if seatsChanged {
		wereSeated = slices.Clone(r.seated)
		r.nameSeats()
		for _, s := range r.Sessions() {
			r.refresh(s)
		}
		r.forgetUnusedNames()
	}
	r.mode.Committed()
	r.broadcast()
	for _, s := range wereSeated {
		r.sendPendingState(s)
	}
}

// reloadAfter handles a failure of the store, which may yet have kept the change.
func (r *Room) reloadAfter(err error) error {
	if errors.Is(err, ErrFenced) || errors.Is(err, ErrNotFound) {
		r.stopped = true
	} else if r.reloadAt.IsZero() {
		r.registry.config.Logger.Debug("commit failed; the room will reload", "room", r.code, "error", err)
	}
	r.reloadAt = r.Now().Add(reloadEvery)
	return errUnavailable
}

// stop ends the goroutine, having stored the time that the side to move has used.
func (r *Room) stop() {
	if r.state.ClockRuns() && r.reloadAt.IsZero() {
		// If this fails, that side only gets its thinking time back.
		_ = r.Change(func(*Draft) error { return nil })
	}
	r.stopped = true
}

func isDue(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

// earlier treats the zero time as never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// post reports whether the room took the task.
func (r *Room) post(ctx context.Context, task func()) bool {
	select {
	case r.inbox <- task:
		return true
	case <-r.done:
	case <-ctx.Done():
	}
	return false
}
