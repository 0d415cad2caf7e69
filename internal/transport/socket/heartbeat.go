package socket

import (
	"context"
	"time"
)

var started = time.Now()

// markAlive notes a sign of life. Any whole frame is one, as some proxies eat pings and pongs.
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

// beat pings, or ends a peer that has not answered: one that is gone, has stopped reading, or has stalled mid-frame.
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

// scheduleBeat picks one of a few beats that all sockets share, as waking up costs more than a ping.
func (c *Conn) scheduleBeat(wait time.Duration) {
	c.heartbeat.Load().Reset(time.Until(time.Now().Add(wait).Truncate(c.set.Limits.PingEvery / 100)))
}
