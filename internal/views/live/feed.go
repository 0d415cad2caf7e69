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
	// After lost events, the feeds of single pages read over this long for each of them, and a minute at most.
	spreadPerFeed = 5 * time.Millisecond
	// paceForEachFollower keeps a busy topic with a huge audience to a small part of a core.
	paceForEachFollower = 500 * time.Microsecond
)

// A feed reads one topic for all who follow it. Most are idle, so it has a goroutine only while it has events.
type feed struct {
	Topic
	audience
	all    *Feeds
	inbox  *hub.Inbox
	watch  *hub.Watch
	ctx    context.Context
	cancel context.CancelFunc

	// These two belong to whichever goroutine runs.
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

// rereadAfter has the feed read again after a time, with no event.
func (f *feed) rereadAfter(wait time.Duration) {
	if f.alarm != nil {
		f.alarm.Stop()
		f.alarm = nil
	}
	if wait != hub.Never {
		f.alarm = time.AfterFunc(wait, func() { f.inbox.Add(hub.Event{Kind: hub.Sweep}) })
	}
}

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

// readInTurn counts a reading's time only while it has its turn, so that being last in a crowd is no failure.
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
