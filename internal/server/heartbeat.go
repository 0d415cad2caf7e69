package server

import (
	"context"
	"time"
)

var started = time.Now()

// hear notes a sign of life. Any whole frame is one, as some proxies eat pings and pongs.
func (c *socket) hear() { c.heardAt.Store(int64(time.Since(started))) }

// ping also ends a silent peer that has stopped reading, or has stalled mid-frame: neither can answer.
func (c *socket) ping() {
	c.heartbeatMu.Lock()
	if c.heartbeat != nil {
		c.heartbeat.Reset(c.untilPing())
	}
	c.heartbeatMu.Unlock()

	limits := c.server.Limits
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
func (c *socket) untilPing() time.Duration {
	every := c.server.Limits.PingEvery
	return time.Until(time.Now().Add(every).Truncate(every / 100))
}
