package server

import (
	"context"
	"time"
)

// ping also ends a peer that has stopped reading, or has stalled mid-frame: neither can answer.
func (c *socket) ping() {
	giveUp := time.AfterFunc(c.server.Limits.PongWithin, c.cut)
	defer giveUp.Stop()

	c.heartbeatMu.Lock()
	if c.heartbeat != nil {
		c.heartbeat.Reset(c.untilPing())
	}
	c.heartbeatMu.Unlock()
	if c.ws.Ping(context.Background()) != nil {
		c.closeSoon()
	}
}

// untilPing ends on one of a few beats that all sockets share, as waking up costs more than a ping.
func (c *socket) untilPing() time.Duration {
	every := c.server.Limits.PingEvery
	return time.Until(time.Now().Add(every).Truncate(every / 100))
}
