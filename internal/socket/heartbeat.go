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
	c.heartbeat.Load().Reset(c.untilPing())

	limits := c.set.Limits
	ctx, cancel := context.WithTimeout(context.Background(), limits.PongWithin)
	defer cancel()
	if c.ws.Ping(ctx) == nil {
		c.hear()
		return
	}
	heardAt := c.heardAt.Load()
	silentFor := time.Since(started) - time.Duration(heardAt)
	time.AfterFunc(max(limits.PingEvery+limits.PongWithin-silentFor, 0), func() {
		if c.heardAt.Load() == heardAt {
			c.cut()
		}
	})
}

// untilPing ends on one of a few beats that all sockets share, as waking up costs more than a ping.
func (c *Conn) untilPing() time.Duration {
	every := c.set.Limits.PingEvery
	return time.Until(time.Now().Add(every).Truncate(every / 100))
}
