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
	// linger is how long an empty room stays in memory, so that reloading a page does not cost a
	// [Store.Claim].
	linger = 5 * time.Second
	// reloadEvery is how often a room tries again to reach a store that has failed.
	reloadEvery = time.Second
	// outagePollEvery is a room's shortest sleep while an outage has stopped [Config.PlayTime]. A
	// deadline that is near then stays near, and would otherwise keep waking the room.
	outagePollEvery = 250 * time.Millisecond
)

var errUnavailable = protocol.Errorf(protocol.CodeUnavailable, "the server cannot store changes just now; try again shortly")

// A Room is one room in memory: its record, its sessions, and the goroutine that owns both. Its
// exported methods are for its [Mode], and may be called only on that goroutine. All other code
// goes through the [Registry] or a [Session]. [Room.Change] is the place to start reading.
//
// Other goroutines touch only inbox, done and, once done is closed, loadErr.
type Room struct {
	registry *Registry
	code     string
	// inbox carries tasks to the room's goroutine. It has no buffer, so a sender waits its turn,
	// and no task is left behind when the room stops.
	inbox   chan func()
	done    chan struct{}
	loadErr error

	state state
	// epoch is the number that the store gave when this Room claimed the record. The store refuses
	// commits with an earlier number; see [Store].
	epoch int64
	// reloadAt is when to reload the record. It is zero except after a failure of the store, which
	// may then hold a newer record than the room does.
	reloadAt time.Time
	// failedAt is when the room began the last change that it failed to store. After the reload,
	// the clocks carry on from that moment.
	failedAt time.Time
	// usedAt is when the room was loaded, or last ran a task and was empty afterwards.
	usedAt  time.Time
	stopped bool

	mode Mode
	wait Wait
	// waitEnds is when the mode's countdown ends, and remindAt is when to run the call given to
	// [Room.Remind]. Each is zero while there is nothing to wait for.
	waitEnds, remindAt time.Time
	reminder           func()

	members
	names         map[string]shownName
	namedSeats    protocol.Sides[*protocol.Player]
	backlog       spectatorBacklog
	recentChat    []protocol.Chat
	spectatorChat *rate.Limiter // nil until a spectator speaks
}

// run is the room's goroutine. It loads the record, and then serves tasks and its one timer until
// the room stops.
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

// Now returns the current play time, which may stand still during an outage; see [Config.PlayTime].
// All of a room's deadlines are in play time.
func (r *Room) Now() time.Time {
	now, _ := r.registry.config.PlayTime()
	return now
}

// until returns how long to sleep for a deadline. If an outage stops [Config.PlayTime] meanwhile,
// the room wakes early and finds nothing due.
func (r *Room) until(deadline time.Time) time.Duration {
	now, stopped := r.registry.config.PlayTime()
	if stopped {
		return max(deadline.Sub(now), outagePollEvery)
	}
	return deadline.Sub(now)
}

// exit cleans up when the room's goroutine ends, even by a panic.
func (r *Room) exit() {
	if cause := recover(); cause != nil {
		r.registry.config.Logger.Error("room panicked, and will reload", "room", r.code, "panic", cause, "stack", string(debug.Stack()))
		r.loadErr = errUnavailable
	}
	if r.epoch != 0 {
		// The claim is released before the sessions are closed, so that whoever reconnects finds
		// the room free. If the release fails, they only have to wait.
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

// hasDeadline reports whether the game ends by itself unless somebody moves. Such a room stays in
// memory, even if it is empty.
func (r *Room) hasDeadline() bool { return r.state.ClockRuns() || r.wait.EvenIfEmpty }

// wake runs when the timer fires. It stops an idle room, and otherwise does whatever is due.
func (r *Room) wake() {
	if r.empty() && !r.hasDeadline() {
		r.stopped = true
		return
	}
	// If catchUp fails it has set reloadAt, so the timer fires again.
	if r.catchUp(r.Now()) == nil && isDue(r.remindAt, r.Now()) {
		r.remindAt = time.Time{}
		r.reminder()
	}
	r.announcePresence(r.Now())
	r.flushSpectatorsAtPace()
}

// catchUp does what must come before any new decision: it reloads after a failure of the store, and
// then ends a game whose clock has run out or acts on a [Wait] that is over.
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

// load claims the room in the store, and adopts the stored record.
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
		// Restart the countdown, as the players may have been unable to act.
		r.wait = Wait{}
	}
	// After a failed commit, the clocks carry on from the moment of the failure. If time had run
	// out by then, the side to move may have been unable to act, and starts the turn again.
	if !r.reloadAt.IsZero() && loaded.Seq == r.state.Seq && !r.state.hasTimedOut(r.failedAt) {
		loaded.since = loaded.since.Add(-r.failedAt.Sub(r.state.since))
	}
	r.reloadAt = time.Time{}
	mode := r.modeOf(record)
	r.adopt(loaded, mode, mode.Wait(record))
	return nil
}

// Change is the only way in which a room's record changes. It calls decide on a [Draft], stores the
// draft, and then broadcasts the new state.
//
// If decide fails, nothing changes and Change returns that error, or nil for [ErrNoChange]. If the
// store fails, Change returns unavailable, and the change may or may not have been stored.
func (r *Room) Change(decide func(*Draft) error) error {
	now := r.Now()
	if err := r.catchUp(now); err != nil {
		return err
	}
	return r.commit(now, decide)
}

// commit decides, stores and broadcasts a change. Unlike [Room.Change], it does not first reload
// after a failure, or act on deadlines that have passed.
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
		// A turn begins when it is broadcast, so the time taken to store it costs nobody.
		d.since = r.Now()
	}
	r.adopt(d.state, mode, wait)
	if d.newName.Name != "" {
		r.review(d.newName.Player)
	}
	return nil
}

// adopt makes a state that has been stored the room's current state, and broadcasts it.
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

// reloadAfter handles a failure of the store, and returns the error for the client. A failed commit
// may still have gone through, so it schedules a reload. If the room is gone or has another owner,
// it stops the room.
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

// earlier returns the earlier of two times, where the zero time means never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// post hands a task to the room's goroutine, without waiting for the task to finish. It returns
// false if the room stops or the context ends first.
func (r *Room) post(ctx context.Context, task func()) bool {
	select {
	case r.inbox <- task:
		return true
	case <-r.done:
	case <-ctx.Done():
	}
	return false
}
