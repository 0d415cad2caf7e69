package socket

import (
	"context"
	"time"
)

// started is the origin of Conn.heardAt, which thus fits an atomic and uses the monotonic clock.
var started = time.Now()

// markAlive notes that the peer has just been heard from. Any whole frame counts, as some proxies
// drop pings and pongs.
func (c *Conn) markAlive() {
	c.heardAt.Store(int64(time.Since(started)))
	c.awaitingAnswer.Store(false)
}

func (c *Conn) onPong(context.Context, []byte) {
	if c.awaitingAnswer.Load() {
		c.markAlive()
		c.scheduleBeat(c.set.Limits.PingEvery)
	}
}

// beat runs when the heartbeat timer fires, and pings the peer. If the last ping is still
// unanswered it closes the connection: the peer has gone, has stopped reading, or has stalled
// mid-frame. A peer that sends its own pings is left alone until it has been silent for about
// PingEvery.
func (c *Conn) beat() {
	limits, silence := c.set.Limits, time.Since(started)-time.Duration(c.heardAt.Load())
	switch due := limits.PingEvery*21/20 - silence; {
	case c.ended.Load():
	case c.awaitingAnswer.Load():
		c.closeTCP()
	case c.PeerPings.Load() && due > limits.PingEvery/20:
		c.scheduleBeat(due)
	default:
		c.awaitingAnswer.Store(true)
		c.heartbeat.Load().Reset(limits.PongWithin + max(0, limits.PingEvery-silence))
		c.tcp.ping()
	}
}

// scheduleBeat sets the heartbeat timer. The time is rounded down so that many sockets beat
// together, as waking up costs more than a ping.
func (c *Conn) scheduleBeat(wait time.Duration) {
	c.heartbeat.Load().Reset(time.Until(time.Now().Add(wait).Truncate(c.set.Limits.PingEvery / 100)))
}
