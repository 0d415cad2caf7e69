// Package outage keeps play time: the time in which people could move. Game clocks and deadlines run on it.
package outage

import (
	"context"
	"sync"
	"time"
)

const (
	pulseEvery = 250 * time.Millisecond
	// A process that has not read the time for this long was paused, or its machine slept.
	maxGap = time.Second
	// After an outage, people get as long again to reconnect, up to maxGrace.
	maxGrace = 5 * time.Second
)

// A Clock stands still during an outage. Its methods may be called from any goroutine, while [Clock.Run] runs.
// The zero Clock shows the real time, until the first outage.
type Clock struct {
	mu     sync.Mutex
	readAt time.Time
	// lost is how far play time is behind real time.
	lost time.Duration
	// stops counts the causes of an outage that have not ended.
	stops     int
	graceEnds time.Time
}

// Now returns the play time, and whether it is standing still.
//
// Whoever reads first after a pause finds the gap, so a timer that fires on waking is not misled.
func (c *Clock) Now() (now time.Time, stopped bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	return c.readAt.Add(-c.lost), c.stops > 0 || c.readAt.Before(c.graceEnds)
}

func (c *Clock) advance() {
	now, before := time.Now(), c.readAt
	c.readAt = now
	if before.IsZero() {
		return
	}
	elapsed := now.Sub(before)
	// On most systems only the date shows that the machine has slept.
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

// Run keeps reading the time, so that a gap means a pause. It calls onChange when the clock stops or starts.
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

// A Reader is [Clock.Now], for those who only read the play time.
type Reader func() (now time.Time, stopped bool)

// Until returns how long to sleep before looking at a deadline again. An outage can only put it off.
func (read Reader) Until(deadline time.Time) time.Duration {
	now, stopped := read()
	left := max(0, deadline.Sub(now))
	if stopped {
		return max(left, pulseEvery)
	}
	return left
}
