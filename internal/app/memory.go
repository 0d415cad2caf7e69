package app

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// The server counts as quiet if it allocates less than quietBytes in a second. A quiet server
// returns memory to the system if it has allocated trimBytes since it last did so.
const quietBytes, trimBytes = 2 << 20, 8 << 20

// TuneMemory tunes the garbage collector of the whole process until the context ends. It does
// nothing if GOGC is set.
//
// Many quiet connections hold memory that Go would take minutes to return: the stacks that grew as
// they arrived, and the garbage of their pings. TuneMemory returns that memory as soon as the
// server is quiet.
func TuneMemory(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	paceCollector(ctx)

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

// paceCollector lets the heap grow by a quarter plus 16 MiB between collections, and runs again
// after each collection. Go's default, doubling, collects a small heap all the time, which costs 6%
// more CPU a move, and lets a big heap waste memory.
func paceCollector(ctx context.Context) {
	const minPercent, maxPercent, growthBytes = 25, 400, 16 << 20
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(inUse)
	bytes := max(1, inUse[0].Value.Uint64()+inUse[1].Value.Uint64())
	debug.SetGCPercent(int(min(minPercent+100*growthBytes/bytes, maxPercent)))
	if ctx.Err() == nil {
		// This new pointer is garbage at once, so its cleanup runs after the next collection.
		runtime.AddCleanup(new(*byte), paceCollector, ctx)
	}
}
