package live

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"tttd/internal/process/gate"
	"tttd/internal/process/panics"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

const (
	readTimeout, retryAfter = 5 * time.Second, time.Second
	// After events were lost, each [Topic.OnePerPage] feed rereads at a random time, so that the
	// feeds do not all read at once. The window is spreadPerFeed for each feed, up to a minute.
	spreadPerFeed = 5 * time.Millisecond
	// paceForEachFollower is the least pause before a topic is read again, for each follower beyond
	// the first that was just sent a frame. It keeps a busy topic with a huge audience to a small
	// part of a core.
	paceForEachFollower = 500 * time.Microsecond
)

// A feed reads one topic for all its followers. Most feeds are idle, so a feed has a goroutine only
// while it has events.
type feed struct {
	Topic
	audience
	all    *Feeds
	inbox  *hub.Inbox
	watch  *hub.Watch
	ctx    context.Context
	cancel context.CancelFunc

	// failed is set if the last read failed, and alarm is the timer for the next read. Only the
	// feed's running goroutine uses them.
	failed bool
	alarm  *time.Timer

	runMu            sync.Mutex
	running, stopped bool
}

func startFeed(all *Feeds, topic Topic, first *subscription) *feed {
	f := &feed{Topic: topic, all: all}
	f.countsDown = topic.CountsDown
	f.add(first)
	f.ctx, f.cancel = context.WithCancel(context.Background())
	f.inbox = hub.NewInboxThatWakes(f.wake)
	f.watch = all.hub.Watch(f.inbox)
	f.inbox.Add(hub.Event{Kind: hub.Sweep})
	return f
}

func (f *feed) stop() {
	f.cancel()
	f.wake() // to clear up
}

func (f *feed) wake() {
	f.runMu.Lock()
	defer f.runMu.Unlock()
	if !f.running && !f.stopped {
		f.running = true
		f.all.running.Go(f.run)
	}
}

func (f *feed) run() {
	for f.hasWork() {
		f.refresh(f.inbox.Take())
	}
}

// hasWork reports whether the feed's goroutine should go on. If the feed has been stopped, it also
// clears up the feed's timer and watch.
func (f *feed) hasWork() bool {
	f.runMu.Lock()
	f.stopped = f.ctx.Err() != nil
	f.running = !f.stopped && !f.inbox.Empty()
	running, stopped := f.running, f.stopped
	f.runMu.Unlock()
	if stopped {
		f.rereadAfter(hub.Never)
		f.watch.Close()
	}
	return running
}

// rereadAfter makes the feed read again after a time, even if no event comes. It replaces any
// earlier timer, and [hub.Never] only cancels that timer.
func (f *feed) rereadAfter(wait time.Duration) {
	if f.alarm != nil {
		f.alarm.Stop()
		f.alarm = nil
	}
	if wait != hub.Never {
		f.alarm = time.AfterFunc(wait, func() { f.inbox.Add(hub.Event{Kind: hub.Sweep}) })
	}
}

// refresh reads the topic, sends the frames that have changed, and then pauses for the topic's
// pace.
func (f *feed) refresh(events hub.Events) {
	if len(events) == 1 && events.Has(hub.Lost) {
		f.all.mu.Lock()
		defer f.all.mu.Unlock()
		f.rereadAfter(rand.N(1 + min(time.Minute, time.Duration(len(f.all.byName))*spreadPerFeed)))
		return
	}
	if f.failed {
		events = append(events, hub.Event{Kind: hub.Sweep})
	}
	if f.Ignores != nil {
		if events = slices.DeleteFunc(events, f.Ignores); len(events) == 0 {
			return
		}
	}
	var reading Reading
	pace, again := f.Pace, hub.Never
	err := panics.Catch(func() (err error) {
		if reading, err = f.readInTurn(events); err == nil && reading.Frame != nil {
			pace = f.paceAfter(f.publish(f.ctx, reading.Frame))
		}
		return err
	})
	if panics.Is(err) && !f.failed {
		f.all.log.Error("cannot read a feed; will try again", "error", err)
	}
	if f.failed = err != nil; f.failed {
		f.fail(err)
	}
	if protocol.CodeOf(err) == protocol.CodeUnavailable {
		again = retryAfter
	} else if !reading.Until.IsZero() {
		again = time.Until(reading.Until)
	}
	f.rereadAfter(again)
	hub.Pause(f.ctx, pace)
}

func (f *feed) paceAfter(biggestFrame, sentTo int) time.Duration {
	pace := max(f.Pace, time.Duration(sentTo-1)*paceForEachFollower)
	if f.BytesPerSecond > 0 {
		pace = max(pace, time.Duration(biggestFrame)*time.Second/time.Duration(f.BytesPerSecond))
	}
	return pace
}

func (f *feed) isHeavy() bool {
	if f.IsHeavyNow == nil {
		return f.Cost == gate.Heavy
	}
	if f.all.turns.Acquire(f.ctx, 1) != nil {
		return false // the feed has stopped
	}
	defer f.all.turns.Release(1)
	ctx, cancel := context.WithTimeout(f.ctx, readTimeout)
	defer cancel()
	return f.IsHeavyNow(ctx)
}

// readInTurn waits for the feed's turn, at the gate that limits costly work if the topic is heavy,
// and then reads the topic. The timeout starts with the turn, so that a long queue does not make a
// reading fail.
func (f *feed) readInTurn(events hub.Events) (reading Reading, err error) {
	switch {
	case f.isHeavy():
		kind, _, _ := strings.Cut(f.Name, " ")
		job := gate.Job{WantedBy: f.addresses(), Kind: kind, Timeout: readTimeout}
		err = f.all.gate.Do(f.ctx, job, func(ctx context.Context) (err error) {
			reading, err = f.read(ctx, events)
			return err
		})
		return reading, err
	case f.OnePerPage:
		if err := f.all.turns.Acquire(f.ctx, 1); err != nil {
			return Reading{}, err
		}
		defer f.all.turns.Release(1)
	}
	ctx, cancel := context.WithTimeout(f.ctx, readTimeout)
	defer cancel()
	return f.read(ctx, events)
}

func (f *feed) read(ctx context.Context, events hub.Events) (Reading, error) {
	sweep := hub.Sweep
	if f.OnePerPage {
		sweep = hub.Lost
	}
	ctx = f.watch.Begin(ctx)
	hub.DependOn(ctx, append(hub.All(sweep), f.Events...)...)
	reading, err := f.Read(ctx, events)
	if reading.Frame != nil {
		f.watch.End()
	}
	return reading, err
}
