package app

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// ballastBytes are never touched, so they take no memory, but they keep a small heap from being collected all the time.
	ballastBytes = 32 << 20
	gcPercent    = 50
	// After a burst, the server is quiet once it allocates less than this in a second.
	burstBytes, quietBytes = 64 << 20, 2 << 20
)

// TendMemory tunes the collector of the whole process until the context ends, unless GOGC is set.
//
// When a crowd has arrived and gone quiet, its goroutines' stacks are at their
// largest, and Go would take minutes to shrink them. This does it at once.
func TendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)
	debug.SetGCPercent(gcPercent)

	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var previous, inBursts uint64
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		metrics.Read(allocated)
		recent := allocated[0].Value.Uint64() - previous
		if previous += recent; recent >= quietBytes {
			inBursts += recent
		} else if inBursts >= burstBytes {
			debug.FreeOSMemory()
			inBursts = 0
		}
	}
}
