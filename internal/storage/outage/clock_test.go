package outage

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// lostOver returns how much play time was lost while something happened, and its grace ran out.
func lostOver(t *testing.T, happen func(*Clock)) (lost time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		clock := new(Clock)
		clock.Now()
		happen(clock)
		go clock.Run(t.Context(), func(bool) {})
		time.Sleep(time.Minute)
		now, stopped := clock.Now()
		if stopped {
			t.Error("the clock is still stopped a minute later")
		}
		lost = time.Since(now)
	})
	return lost
}

func TestAnOutageAndItsGraceAreLost(t *testing.T) {
	running := func(c *Clock, length time.Duration) {
		ctx, cancel := context.WithTimeout(context.Background(), length)
		defer cancel()
		c.Run(ctx, func(bool) {})
	}
	for name, c := range map[string]struct {
		happen func(*Clock)
		want   time.Duration
	}{
		"an ordinary hour": {func(c *Clock) { running(c, time.Hour) }, 0},
		"a hiccup":         {func(*Clock) { time.Sleep(500 * time.Millisecond) }, 0},
		"a short pause":    {func(c *Clock) { time.Sleep(2 * time.Second); c.Now() }, 4 * time.Second},
		"a closed lid":     {func(c *Clock) { time.Sleep(time.Hour); c.Now() }, time.Hour + maxGrace},
		"two causes that overlap, one ended twice": {func(c *Clock) {
			first := c.Stop()
			running(c, 10*time.Second)
			second := c.Stop()
			first()
			first()
			running(c, 20*time.Second)
			second()
		}, 30*time.Second + maxGrace},
	} {
		if got := lostOver(t, c.happen); got != c.want {
			t.Errorf("%s: lost %v, want %v", name, got, c.want)
		}
	}
}

type troubledStore struct {
	failedWrites chan struct{}
	probe        func() error
}

func (s troubledStore) FailedWrites() <-chan struct{} { return s.failedWrites }
func (s troubledStore) Probe(context.Context) error   { return s.probe() }

func TestTheClockStopsOnlyWhileAProbeFailsOrHangs(t *testing.T) {
	for name, c := range map[string]struct {
		trouble     func() error
		wantStopped bool
	}{
		"one bad row":  {func() error { return nil }, false},
		"a full disk":  {func() error { return errors.New("disk full") }, true},
		"a stuck disk": {func() error { time.Sleep(20 * time.Second); return nil }, true},
	} {
		synctest.Test(t, func(t *testing.T) {
			var mended atomic.Bool
			clock, store := new(Clock), troubledStore{make(chan struct{}, 1), func() error {
				if mended.Load() {
					return nil
				}
				return c.trouble()
			}}
			var changes atomic.Int32
			go clock.Run(t.Context(), func(bool) { changes.Add(1) })
			go clock.WatchStore(t.Context(), store)

			store.failedWrites <- struct{}{}
			time.Sleep(10 * time.Second)
			if _, stopped := clock.Now(); stopped != c.wantStopped {
				t.Errorf("%s: stopped is %v, want %v", name, stopped, c.wantStopped)
			}
			mended.Store(true)
			time.Sleep(time.Minute)
			if _, stopped := clock.Now(); stopped || (changes.Load() == 2) != c.wantStopped {
				t.Errorf("%s: once mended, stopped is %v after %d changes", name, stopped, changes.Load())
			}
		})
	}
}
