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
	// With Go's own settings, a move costs 5% more CPU.
	ballastBytes = 64 << 20
	gcPercent    = 25
	// The server is quiet if it allocates less than quietBytes in a second. It then trims once it has allocated trimBytes.
	quietBytes, trimBytes = 2 << 20, 8 << 20
)

// TendMemory tunes the collector of the whole process until the context ends, unless GOGC is set.
//
// Many quiet connections hold memory that Go would take minutes to return: the stacks
// that grew as they arrived, and the garbage of their pings. This returns it at once.
func TendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	ballast := make([]byte, ballastBytes)
	defer runtime.KeepAlive(ballast)
	debug.SetGCPercent(gcPercent)

	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var previous, atLastTrim uint64
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		metrics.Read(allocated)
		total := allocated[0].Value.Uint64()
		if total-previous < quietBytes && total-atLastTrim >= trimBytes {
			debug.FreeOSMemory()
			atLastTrim = total
		}
		previous = total
	}
}
