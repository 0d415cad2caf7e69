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

// A Pool runs the bots' searches on half of the cores, so that the rest are free for moves.
type Pool struct {
	workers int
	log     *slog.Logger

	mu    sync.Mutex
	queue []task
	ready chan struct{}
}

// A task is one search, which should be over by its due time.
type task struct {
	due time.Time
	run func(deadline time.Time, random *rand.Rand)
}

// NewPool returns a pool that starts its tasks once [Pool.Run] is called.
func NewPool(log *slog.Logger) *Pool {
	workers := max(1, runtime.GOMAXPROCS(0)/2)
	return &Pool{workers: workers, log: log, ready: make(chan struct{}, workers)}
}

// Run works until the context ends.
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

// submit does not block. The queue is bounded by its callers: a task for each room.
func (p *Pool) submit(t task) {
	p.mu.Lock()
	p.queue = append(p.queue, t)
	p.mu.Unlock()
	select {
	case p.ready <- struct{}{}:
	default:
	}
}

// take gives the oldest task its share of the time, so that under load bots get weaker and not later.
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

// longestSearch leaves time for those who come while it runs.
const longestSearch = 400 * time.Millisecond
