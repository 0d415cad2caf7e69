package store

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkThatArrivesDuringOneFlushSharesTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sizes []int
		b := newBatcher(func(batch []*job[int]) {
			sizes = append(sizes, len(batch))
			time.Sleep(time.Second)
		}, newStore(Config{}).database)

		var waiting sync.WaitGroup
		for i := range 50 {
			waiting.Go(func() { is(t, b.do(i), nil) })
			synctest.Wait()
		}
		b.close()
		waiting.Wait()
		is(t, b.do(0), errClosed)
		if !slices.Equal(sizes, []int{1, 49}) {
			t.Errorf("got batches of %v", sizes)
		}
	})
}
