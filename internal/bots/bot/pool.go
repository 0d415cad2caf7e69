package bot

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"tttd/internal/process/panics"
)

// A Pool runs the bots' searches on half of the cores, so that the other half is free for people's
// moves. [Players] submits the searches. A Pool is safe for concurrent use.
type Pool struct {
	workers int
	log     *slog.Logger

	mu    sync.Mutex
	queue []task
	// ready wakes an idle worker when a task has been queued.
	ready chan struct{}
}

// A task is one search, which should be over by its due time. The pool calls run with a deadline
// that may be earlier, if other tasks are waiting.
type task struct {
	due time.Time
	run func(deadline time.Time, random *rand.Rand)
}

// NewPool returns a pool that starts its tasks once [Pool.Run] is called.
func NewPool(log *slog.Logger) *Pool {
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	return &Pool{workers: workers, log: log, ready: make(chan struct{}, workers)}
}

// Run runs the pool's tasks until the context ends. A task that panics is logged.
func (p *Pool) Run(ctx context.Context) {
	var workers sync.WaitGroup
	for range p.workers {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
			for ctx.Err() == nil {
				if next, deadline, ok := p.take(); ok {
					panics.Log(p.log, "search for a bot's move", func() { next.run(deadline, random) })
					continue
				}
				select {
				case <-p.ready:
				case <-ctx.Done():
				}
			}
		})
	}
	workers.Wait()
}

// submit queues a task, and never blocks. The queue needs no limit of its own, as callers submit a
// task only for a room that waits for its bot.
func (p *Pool) submit(t task) {
	p.mu.Lock()
	p.queue = append(p.queue, t)
	p.mu.Unlock()
	select {
	case p.ready <- struct{}{}:
	default:
	}
}

// take removes the oldest task from the queue. It sets the task's deadline so that every waiting
// task can have as much time and still be punctual: under load, bots get weaker and not later.
func (p *Pool) take() (next task, deadline time.Time, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.queue) == 0 {
		return task{}, time.Time{}, false
	}
	share := longestSearch
	for i, waiting := range p.queue {
		share = min(share, time.Until(waiting.due)/time.Duration(1+i/p.workers))
	}
	next, p.queue[0], p.queue = p.queue[0], task{}, p.queue[1:]
	return next, time.Now().Add(share), true
}

// longestSearch limits any one search, to leave time for the tasks that arrive while it runs.
const longestSearch = 400 * time.Millisecond
