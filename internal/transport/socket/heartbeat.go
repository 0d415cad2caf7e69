package socket

import (
	"context"
	"time"
)

var started = time.Now()

// hear notes a sign of life. Any whole frame is one, as some proxies eat pings and pongs.
func (c *Conn) hear() {
	c.heardAt.Store(int64(time.Since(started)))
	c.owesAnswer.Store(false)
}

func (c *Conn) hearPong(context.Context, []byte) {
	if c.owesAnswer.Load() {
		c.hear()
		c.beatIn(c.set.Limits.PingEvery)
	}
}

// beat pings, or ends a peer that has not answered: one that is gone, has stopped reading, or has stalled mid-frame.
func (c *Conn) beat() {
	limits, silence := c.set.Limits, time.Since(started)-time.Duration(c.heardAt.Load())
	switch due := limits.PingEvery*21/20 - silence; {
	case c.ended.Load():
	case c.owesAnswer.Load():
		c.cut()
	case c.PeerPings.Load() && due > limits.PingEvery/20:
		c.beatIn(due)
	default:
		c.owesAnswer.Store(true)
		c.heartbeat.Load().Reset(limits.PongWithin + max(0, limits.PingEvery-silence))
		c.tcp.ping()
	}
}

// beatIn picks one of a few beats that all sockets share, as waking up costs more than a ping.
func (c *Conn) beatIn(wait time.Duration) {
	c.heartbeat.Load().Reset(time.Until(time.Now().Add(wait).Truncate(c.set.Limits.PingEvery / 100)))
}
