package store

import (
	"errors"
	"runtime"
	"sync"
	"time"

	"tttd/internal/process/panics"
)

// Batches start at least batchSpacing apart. After that, a batch that is still growing waits for up
// to maxGather.
const batchSpacing, maxGather = 1500 * time.Microsecond, 10 * time.Millisecond

// A batch that takes longer than this has hung.
const stallAfter = time.Second

var errClosed = errors.New("the store is closed")

// A batcher does group commit. The work that arrives while one batch is being made durable becomes
// the next batch, so under load many rooms share one fsync.
type batcher[T any] struct {
	// flush stores a batch, and sets the err of each job that failed.
	flush   func([]*job[T])
	onBatch func(size int, took time.Duration)
	onStall func()

	mu      sync.Mutex
	waiting []*job[T]
	closed  bool
	wake    chan struct{}
	done    chan struct{}
}

type job[T any] struct {
	work     T
	err      error
	finished sync.WaitGroup
}

func newBatcher[T any](flush func([]*job[T]), s *database) *batcher[T] {
	b := &batcher[T]{flush: flush, onBatch: s.onBatch, onStall: s.signalFailedWrite, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go b.run()
	return b
}

// do adds work to the next batch, and waits until the work is durable or has failed.
func (b *batcher[T]) do(work T) error {
	j := &job[T]{work: work}
	j.finished.Add(1)
	b.mu.Lock()
	if b.closed {
		b.mu.Unlock()
		return errClosed
	}
	b.waiting = append(b.waiting, j)
	if len(b.waiting) == 1 {
		b.wake <- struct{}{}
	}
	b.mu.Unlock()
	j.finished.Wait()
	return j.err
}

func (b *batcher[T]) run() {
	defer close(b.done)
	var batch []*job[T]
	var began time.Time
	for range b.wake {
		b.gather(began)
		b.mu.Lock()
		batch, b.waiting = b.waiting, batch[:0]
		b.mu.Unlock()

		began = time.Now()
		stall := time.AfterFunc(stallAfter, b.onStall)
		b.flushOrFail(batch)
		stall.Stop()
		if b.onBatch != nil {
			b.onBatch(len(batch), time.Since(began))
		}
		for _, j := range batch {
			j.finished.Done()
		}
		clear(batch)
	}
}

func (b *batcher[T]) flushOrFail(batch []*job[T]) {
	err := panics.Catch(func() error {
		b.flush(batch)
		return nil
	})
	for i := 0; i < len(batch) && err != nil; i++ {
		batch[i].err = err
	}
}

// gather waits for the next batch to grow, as one commit costs as much CPU as several moves. A
// quiet server does not wait at all.
func (b *batcher[T]) gather(lastBegan time.Time) {
	time.Sleep(time.Until(lastBegan.Add(batchSpacing)))
	// On a busy server, goroutines that are ready to run are about to add to the batch. Not waiting
	// for those goroutines costs 19% more CPU a move.
	for size, giveUp := -1, time.Now().Add(maxGather); size < b.size() && time.Now().Before(giveUp); runtime.Gosched() {
		size = b.size()
	}
}

func (b *batcher[T]) size() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.waiting)
}

// close stores the work that is waiting, and stops the batcher. Later work fails with errClosed.
func (b *batcher[T]) close() {
	b.mu.Lock()
	if !b.closed {
		b.closed = true
		close(b.wake)
	}
	b.mu.Unlock()
	<-b.done
}
