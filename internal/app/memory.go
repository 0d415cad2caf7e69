package app

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The server is quiet if it allocates less than quietBytes in a second. It then trims once it has allocated trimBytes.
const quietBytes, trimBytes = 2 << 20, 8 << 20

// TendMemory returns the free memory of the whole process to the system whenever it is quiet,
// until the context ends. It does nothing if GOGC is set.
//
// Many quiet connections hold memory that Go would take minutes to return: the stacks
// that grew as they arrived, and the garbage of their pings. This returns it at once.
func TendMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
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
