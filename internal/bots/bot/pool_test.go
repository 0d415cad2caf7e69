package bot

import (
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func runningPool(t *testing.T) *Pool {
	pool := NewPool(slog.New(slog.DiscardHandler))
	go pool.Run(t.Context())
	return pool
}

func TestManySearchesAreStillOnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := runningPool(t)
		pool.submit(task{time.Now(), func(time.Time, *rand.Rand) { panic("a bug") }})
		var onTime, running atomic.Int32
		for range 200 {
			due := time.Now().Add(answerWithin)
			pool.submit(task{due, func(deadline time.Time, _ *rand.Rand) {
				if int(running.Add(1)) > pool.workers {
					t.Error("more searches than workers")
				}
				time.Sleep(time.Until(deadline)) // it takes all that it is given
				running.Add(-1)
				if !time.Now().After(due) {
					onTime.Add(1)
				}
			}})
			time.Sleep(3 * time.Millisecond)
		}
		time.Sleep(time.Minute)
		if onTime.Load() != 200 {
			t.Errorf("%d of 200 were on time", onTime.Load())
		}
	})
}
