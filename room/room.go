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
	stoppedWake = 250 * time.Millisecond
)

var errUnavailable = protocol.Errorf(protocol.CodeUnavailable, "the server cannot store changes just now; try again shortly")

// A room is the goroutine that owns one state. Other goroutines touch only
// inbox, done and, once done is closed, loadErr.
type room struct {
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
	waiting  wait
	// waitEnds is zero while it waits for nothing.
	waitEnds time.Time
	usedAt   time.Time
	stopped  bool

	members
	news          spectatorNews
	crowd         *crowd // nil unless it plays here
	recentChat    []protocol.Chat
	spectatorChat *rate.Limiter // nil until a spectator speaks
}

func (r *room) run() {
	defer r.exit()
	r.loadErr = r.load()
	if r.loadErr != nil {
		return
	}
	r.usedAt = r.now()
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
			task()
			r.usedAt = r.now()
		case <-timer.C:
			armedFor = time.Time{}
			r.wake()
		}
	}
	r.tellSpectators()
}

// now returns the play time, in which a room keeps all its times.
func (r *room) now() time.Time {
	now, _ := r.registry.config.PlayTime()
	return now
}

// until returns how long to sleep for a deadline. After an outage the room wakes early, and finds nothing due.
func (r *room) until(deadline time.Time) time.Duration {
	now, stopped := r.registry.config.PlayTime()
	if stopped {
		return max(deadline.Sub(now), stoppedWake)
	}
	return deadline.Sub(now)
}

func (r *room) exit() {
	if cause := recover(); cause != nil {
		r.registry.config.Logger.Error("room panicked, and will reload", "room", r.code, "panic", cause, "stack", string(debug.Stack()))
		r.loadErr = errUnavailable
	}
	if r.epoch != 0 {
		// Released first, so that whoever reconnects finds the room free. Failing only makes them wait.
		_ = r.registry.config.Store.Release(context.Background(), r.code, r.epoch)
	}
	r.dismissAll(protocol.CloseRestart)
	r.registry.forget(r)
	close(r.done)
}

// nextDeadline returns when the room must next act by itself, or zero for never.
func (r *room) nextDeadline() time.Time {
	next := r.reloadAt
	if next.IsZero() {
		next = earlier(r.state.flagFalls(), earlier(r.waitEnds, r.ballotCloses()))
	}
	if !r.empty() {
		return earlier(next, earlier(r.news.due, earlier(r.presenceDeadline(), r.tallyDeadline())))
	}
	if r.state.HasDeadline() {
		return next
	}
	return r.usedAt.Add(linger)
}

func (r *room) wake() {
	if r.empty() && !r.state.HasDeadline() {
		r.stopped = true
		return
	}
	// A failure has set reloadAt, which brings the room back here.
	_ = r.catchUp()
	r.announcePresence(r.now())
	r.tellSpectatorsInTurn()
	r.tellTallyIfDue(r.now())
}

// catchUp does what is due before anything else may be decided.
func (r *room) catchUp() error {
	if !r.reloadAt.IsZero() {
		if err := r.load(); err != nil {
			return r.reloadAfter(err)
		}
	}
	now := r.now()
	if r.state.flagHasFallen(now) {
		return r.commit(now, (*draft).timeOut)
	}
	if !r.waitEnds.IsZero() && !now.Before(r.waitEnds) {
		return r.commit(now, (*draft).stopWaiting)
	}
	if closes := r.ballotCloses(); !closes.IsZero() && !now.Before(closes) {
		return r.closeBallot(now)
	}
	return nil
}

func (r *room) load() error {
	record, epoch, err := r.registry.config.Store.Claim(context.Background(), r.code)
	if err != nil {
		return err
	}
	r.epoch = epoch
	if record.Closed {
		return errClosed
	}
	record.Seats, err = r.registry.config.LookUpNames(record)
	if err != nil {
		return err
	}
	loaded, err := restore(record, r.now())
	if err != nil {
		return err
	}
	loaded.names, err = r.lookUpTable(record.Table)
	if err != nil {
		return err
	}
	if !r.reloadAt.IsZero() {
		r.waiting = wait{} // its players may have been shut out
	}
	// The clocks carry on from the failure. If that was the flag's fall, the side to move may have been shut out, and starts the turn again.
	if !r.reloadAt.IsZero() && loaded.Seq == r.state.Seq && !r.state.flagHasFallen(r.failedAt) {
		loaded.since = loaded.since.Add(-r.failedAt.Sub(r.state.since))
	}
	r.reloadAt = time.Time{}
	r.adopt(loaded)
	return nil
}

// change is the only way in which a room's state changes: decide, commit, then tell.
func (r *room) change(decide func(*draft) error) error {
	if err := r.catchUp(); err != nil {
		return err
	}
	return r.commit(r.now(), decide)
}

func (r *room) commit(now time.Time, decide func(*draft) error) error {
	d := r.state.draft(now, time.Now(), newGameID)
	if err := decide(d); errors.Is(err, errAlreadyDone) {
		return nil
	} else if err != nil {
		return err
	}
	if d.rotates() && !d.onlyMove {
		if err := d.seatQueue(r.sessionOf); err != nil {
			return err
		}
		d.trimNames()
	}
	if d.named != nil && r.registry.config.KeepName(*d.named) != nil {
		return errUnavailable
	}
	change := Change{
		Epoch: r.epoch, Record: d.Record, SeatsBefore: r.state.Seats,
		OnlyMove: d.onlyMove && d.HasDeadline() == r.state.HasDeadline(), NewGame: d.Game.ID != r.state.Game.ID, Ended: d.ended,
	}
	if err := r.registry.config.Store.Commit(context.Background(), change); err != nil {
		r.failedAt = now
		return r.reloadAfter(err)
	}
	if d.Turn() != r.state.Turn() {
		d.since = r.now() // a turn begins when it is told, not while it is being stored
	}
	r.adopt(d.state)
	return nil
}

func (r *room) adopt(next state) {
	seatsChanged := next.Seats != r.state.Seats || next.Awaited != r.state.Awaited
	queueChanged := !slices.Equal(next.Table.Queue, r.state.Table.Queue)
	changedHands := next.hasCrowd() && next.seatedIDs() != r.state.seatedIDs()
	r.timeWait(next)
	r.state = next
	var wereSeated []*Session
	if seatsChanged {
		wereSeated = slices.Clone(r.seated)
		r.reseat()
	}
	if queueChanged {
		r.tellPlaces()
	}
	if next.hasCrowd() {
		r.followCrowd(changedHands)
	}
	r.broadcast(r.now())
	for _, s := range wereSeated {
		r.showHeldState(s)
	}
}

// reloadAfter handles a failure of the store, which may yet have kept the change.
func (r *room) reloadAfter(err error) error {
	if errors.Is(err, ErrFenced) || errors.Is(err, ErrNotFound) {
		r.stopped = true
	} else if r.reloadAt.IsZero() {
		r.registry.config.Logger.Debug("commit failed; the room will reload", "room", r.code, "error", err)
	}
	r.reloadAt = r.now().Add(reloadEvery)
	return errUnavailable
}

// stop ends the goroutine, having stored the time that the side to move has used.
func (r *room) stop() {
	if r.state.ClockRuns() && r.reloadAt.IsZero() {
		// If this fails, that side only gets its thinking time back.
		_ = r.change(func(*draft) error { return nil })
	}
	r.stopped = true
}

// earlier treats the zero time as never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// post reports whether the room took the task.
func (r *room) post(ctx context.Context, task func()) bool {
	select {
	case r.inbox <- task:
		return true
	case <-r.done:
	case <-ctx.Done():
	}
	return false
}
