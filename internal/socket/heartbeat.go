package socket

import (
	"context"
	"time"
)

var started = time.Now()

// hear notes a sign of life. Any whole frame is one, as some proxies eat pings and pongs.
func (c *Conn) hear() { c.heardAt.Store(int64(time.Since(started))) }

// ping also ends a silent peer that has stopped reading, or has stalled mid-frame: neither can answer.
func (c *Conn) ping() {
	if c.ended.Load() {
		return
	}
	limits := c.set.Limits
	if due := limits.PingEvery*21/20 - c.silence(); c.PeerPings.Load() && due > limits.PingEvery/20 {
		c.pingIn(due)
		return
	}
	c.pingIn(limits.PingEvery)
	ctx, cancel := context.WithTimeout(context.Background(), limits.PongWithin)
	defer cancel()
	if c.ws.Ping(ctx) == nil {
		c.hear()
		return
	}
	heardAt := c.heardAt.Load()
	time.AfterFunc(max(limits.PingEvery+limits.PongWithin-c.silence(), 0), func() {
		if c.heardAt.Load() == heardAt {
			c.cut()
		}
	})
}

func (c *Conn) silence() time.Duration { return time.Since(started) - time.Duration(c.heardAt.Load()) }

// pingIn picks one of a few beats that all sockets share, as waking up costs more than a ping.
func (c *Conn) pingIn(wait time.Duration) {
	c.heartbeat.Load().Reset(time.Until(time.Now().Add(wait).Truncate(c.set.Limits.PingEvery / 100)))
}
