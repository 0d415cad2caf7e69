// Package outage keeps play time: a clock that stands still while people cannot move, because the
// process was paused or the store takes no writes. Game clocks and deadlines run on play time, so
// that nobody loses on time through the server's fault.
package outage

import (
	"context"
	"sync"
	"time"
)

const (
	pulseEvery = 250 * time.Millisecond
	// If the time has not been read for maxGap, the process was paused or its machine slept.
	maxGap = time.Second
	// After an outage the clock stays stopped for as long again, up to maxGrace, so that people can
	// reconnect.
	maxGrace = 5 * time.Second
)

// A Clock tells the play time: the time that game clocks run on, which stands still during an
// outage. Its methods may be called from any goroutine. [Clock.Run] must be running, or an idle
// second would look like a pause of the process. The zero Clock shows the real time until the first
// outage.
type Clock struct {
	mu     sync.Mutex
	readAt time.Time
	// lost is how far this clock is behind real time, from standing still.
	lost time.Duration
	// stops counts the causes of an outage that have not ended.
	stops     int
	graceEnds time.Time
}

// Now returns the play time, which is real time minus the time lost to outages, and whether it is
// standing still.
//
// The first call after the process was paused detects that pause itself, so a timer that fires as
// the machine wakes is not misled.
func (c *Clock) Now() (now time.Time, stopped bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	return c.readAt.Add(-c.lost), c.stops > 0 || c.readAt.Before(c.graceEnds)
}

// advance reads the real time. It adds to c.lost any time since the last call that fell in an
// outage, or in the grace period that follows one.
func (c *Clock) advance() {
	now, before := time.Now(), c.readAt
	c.readAt = now
	if before.IsZero() {
		return
	}
	elapsed := now.Sub(before)
	// On most systems the monotonic clock stops during sleep, and only the wall clock shows the
	// gap.
	gap := max(elapsed, now.Round(0).Sub(before.Round(0)))
	switch {
	case gap > maxGap:
		c.lost += elapsed
		c.grantGrace(gap)
	case c.stops > 0:
		c.lost += elapsed
	case before.Before(c.graceEnds):
		c.lost += min(elapsed, c.graceEnds.Sub(before))
	}
}

func (c *Clock) grantGrace(outage time.Duration) {
	ends := c.readAt.Add(min(outage, maxGrace))
	if ends.After(c.graceEnds) {
		c.graceEnds = ends
	}
}

// Stop begins an outage, which lasts until resume is called.
func (c *Clock) Stop() (resume func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	c.stops++
	began := c.readAt
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.advance()
		c.stops--
		c.grantGrace(c.readAt.Sub(began))
	})
}

// Run reads the time four times a second until the context ends, so that a longer gap between
// readings means a pause. It calls onChange when the clock stops or starts.
func (c *Clock) Run(ctx context.Context, onChange func(stopped bool)) {
	pulse := time.NewTicker(pulseEvery)
	defer pulse.Stop()
	wasStopped := false
	for {
		select {
		case <-pulse.C:
		case <-ctx.Done():
			return
		}
		if _, stopped := c.Now(); stopped != wasStopped {
			wasStopped = stopped
			onChange(stopped)
		}
	}
}

// A Reader returns the time that game clocks run on, and whether an outage has stopped it. It is
// [Clock.Now] as a function, for code that must not stop the clock.
type Reader func() (now time.Time, stopped bool)

// Until returns how much real time to sleep before checking a play-time deadline again. An outage
// can only put the deadline off, so the caller may wake early and have to sleep again.
func (read Reader) Until(deadline time.Time) time.Duration {
	now, stopped := read()
	left := max(0, deadline.Sub(now))
	if stopped {
		return max(left, pulseEvery)
	}
	return left
}
