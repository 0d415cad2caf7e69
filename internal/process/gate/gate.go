// Package gate limits how much costly work runs at once, so that such work cannot hold up moves.
// Client addresses take turns, so that one greedy client cannot hold up the others.
package gate

import (
	"cmp"
	"context"
	"math"
	"net/netip"
	"runtime"
	"slices"
	"sync"
	"time"

	"tttd/protocol"
)

// A Cost says whether some work is heavy, and so must wait at the [Gate]. The zero Cost is not
// valid, so that no HTTP route or live topic can forget to choose.
type Cost int

const (
	// Light work reads or writes a few rows, however much is stored. Making a move is light, and so
	// is listing what waits for a player.
	Light Cost = iota + 1
	// Heavy work computes, or grows with what is stored.
	Heavy
)

// HostsLane stands in for the host's address in a [Job], so that guests who share that address
// never hold the host up.
var HostsLane = netip.IPv6Unspecified()

// A Gate is a fair semaphore. It has a few places for heavy work, so that the other cores, and most
// of the store, are free for light work. Any goroutine may call [Gate.Do].
//
// Each client address has a queue, called its lane. The lanes take turns, so a greedy address waits
// mostly for itself. Within a lane the kinds of work take turns, as a whole school may share an
// address.
type Gate struct {
	mu    sync.Mutex
	free  int
	lanes map[netip.Addr]*lane
	// order has the queues, one for each address, in which work is waiting, the next to be served
	// first.
	order []*lane
	// tickets counts the jobs that have arrived. turns counts the times that a job was let in to
	// run.
	tickets, turns int64
}

// A lane is the queue of one address. It exists only while work waits in it.
type lane struct {
	address netip.Addr
	// waiting has the queued work in order of first arrival, so work that has yielded comes back
	// ahead of later work.
	waiting []*turn
	// servedAt has, for each kind of work, the value of Gate.turns when that kind was last let in
	// to run.
	servedAt map[string]int64
}

// A Job describes a piece of work to the gate: who wants it, and how long it may take.
type Job struct {
	// WantedBy has the addresses of the clients who want the work, and must not be empty. Each
	// address has a queue, and the work waits in the shortest.
	WantedBy []netip.Addr
	// Kind groups work that is alike, such as the requests to one route. One address's work of one
	// kind is done in order.
	Kind string
	// MaxWait, if set, is how long the work may wait for its first turn.
	MaxWait time.Duration
	// Timeout, if set, cancels the work's context once a single turn has lasted this long. Waiting
	// for a turn does not count.
	Timeout time.Duration
}

// A turn is the state of one piece of work at the gate. The work may give up its place and queue
// again with the same ticket.
type turn struct {
	gate     *Gate
	address  netip.Addr
	kind     string
	ticket   int64
	admitted chan struct{}
	// Only the work's own goroutine uses the fields below.
	hasPlace   bool
	admittedAt time.Time
	timeout    time.Duration
	// overdue is the timer that cancels the work after the job's timeout. It is stopped while the
	// work waits, and is nil if the job has no timeout.
	overdue *time.Timer
}

type turnKey struct{}

// shortestTurn is how long work runs before [Yield] lets other work go first. Quick work thus
// finishes in one turn, however often it yields.
const shortestTurn = 10 * time.Millisecond

// New returns a gate that runs one job at a time for every two cores.
func New() *Gate { return newGate(max(1, runtime.GOMAXPROCS(0)/2)) }

func newGate(places int) *Gate { return &Gate{free: places, lanes: map[netip.Addr]*lane{}} }

// Do waits for a place, runs work, and returns work's error. While waiting, it fails with the
// context's error, or with rate_limited after the job's MaxWait. If ctx comes from work that is
// already inside the gate, work runs at once.
//
// Calling Do while holding a lock can deadlock, if any heavy work takes that lock.
func (g *Gate) Do(ctx context.Context, job Job, work func(context.Context) error) error {
	if ctx.Value(turnKey{}) != nil {
		return work(ctx)
	}
	var tooLate <-chan time.Time
	if job.MaxWait > 0 {
		tooLate = time.After(job.MaxWait)
	}
	t := g.newTurn(job)
	if err := t.wait(ctx, tooLate); err != nil {
		return err
	}
	defer t.leave()
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithCancel(ctx)
		defer cancel()
		t.timeout, t.overdue = job.Timeout, time.AfterFunc(job.Timeout, cancel)
	}
	return work(context.WithValue(ctx, turnKey{}, t))
}

// ReleaseWhile gives up the calling work's place while wait runs, and then waits for another turn.
// It is for waiting on something else, such as a slow client. If ctx does not come from [Gate.Do],
// ReleaseWhile only calls wait.
func ReleaseWhile(ctx context.Context, wait func() error) error {
	t, inTurn := ctx.Value(turnKey{}).(*turn)
	if !inTurn {
		return wait()
	}
	t.leave()
	if err := wait(); err != nil {
		return err
	}
	return t.wait(ctx, nil)
}

// Yield lets other work go first, if the caller's turn has lasted long enough. Long work calls it
// between its parts. It fails with the context's error.
func Yield(ctx context.Context) error {
	if t, inTurn := ctx.Value(turnKey{}).(*turn); inTurn && time.Since(t.admittedAt) < shortestTurn {
		return ctx.Err()
	}
	return ReleaseWhile(ctx, ctx.Err)
}

// newTurn numbers a job in order of arrival, and picks the address in job.WantedBy whose queue is
// shortest.
func (g *Gate) newTurn(job Job) *turn {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets++
	t, shortest := &turn{gate: g, kind: job.Kind, ticket: g.tickets, admitted: make(chan struct{}, 1)}, math.MaxInt
	for _, address := range job.WantedBy {
		length := 0
		if l := g.lanes[address]; l != nil {
			length = len(l.waiting)
		}
		if length < shortest {
			t.address, shortest = address, length
		}
	}
	return t
}

var errNoTurn = &protocol.Error{Code: protocol.CodeRateLimited, Message: "too much costly work from your address; slow down", RetryMS: 1000}

// wait queues the work, and blocks until it may run. It fails if the context ends or tooLate fires
// first. tooLate may be nil.
func (t *turn) wait(ctx context.Context, tooLate <-chan time.Time) (err error) {
	t.gate.enqueue(t)
	select {
	case <-t.admitted:
		t.hasPlace, t.admittedAt = true, time.Now()
		if t.overdue != nil {
			t.overdue.Reset(t.timeout)
		}
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-tooLate:
		err = errNoTurn
	}
	if !t.gate.dequeue(t) { // it got a place at the same moment, which must be given back
		<-t.admitted
		t.gate.release(t.address)
	}
	return err
}

func (t *turn) leave() {
	if t.overdue != nil {
		t.overdue.Stop()
	}
	if t.hasPlace {
		t.hasPlace = false
		t.gate.release(t.address)
	}
}

func (g *Gate) enqueue(t *turn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.lanes[t.address]
	if l == nil {
		l = &lane{address: t.address, servedAt: map[string]int64{}}
		g.lanes[t.address], g.order = l, append(g.order, l)
	}
	index, _ := l.find(t)
	l.waiting = slices.Insert(l.waiting, index, t)
	g.admit()
}

// dequeue takes a piece of work out of its address's queue, and reports whether it was still
// waiting there.
func (g *Gate) dequeue(t *turn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.lanes[t.address]
	if l == nil {
		return false
	}
	index, isWaiting := l.find(t)
	if isWaiting {
		g.remove(l, index)
	}
	return isWaiting
}

// release frees the place of work that has stopped running. That work's address goes behind the
// addresses that began to wait while it ran.
func (g *Gate) release(address netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if l := g.lanes[address]; l != nil {
		g.moveToBack(l)
	}
	g.free++
	g.admit()
}

// admit lets waiting work run while there are free places, taking the addresses' queues in turn.
// The caller holds g.mu.
func (g *Gate) admit() {
	for ; g.free > 0 && len(g.order) > 0; g.free-- {
		l := g.order[0]
		index := l.next()
		g.turns++
		l.servedAt[l.waiting[index].kind] = g.turns
		l.waiting[index].admitted <- struct{}{}
		g.moveToBack(l)
		g.remove(l, index)
	}
}

func (g *Gate) moveToBack(l *lane) { g.order = append(without(g.order, l), l) }

func (g *Gate) remove(l *lane, index int) {
	if l.waiting = slices.Delete(l.waiting, index, index+1); len(l.waiting) == 0 {
		delete(g.lanes, l.address)
		g.order = without(g.order, l)
	}
}

func without(lanes []*lane, l *lane) []*lane {
	return slices.DeleteFunc(lanes, func(other *lane) bool { return other == l })
}

func (l *lane) find(t *turn) (index int, found bool) {
	return slices.BinarySearchFunc(l.waiting, t, func(a, b *turn) int { return cmp.Compare(a.ticket, b.ticket) })
}

// next returns the index of the oldest work of the kind that has gone longest without a turn.
func (l *lane) next() (index int) {
	for i, t := range l.waiting {
		if l.servedAt[t.kind] < l.servedAt[l.waiting[index].kind] {
			index = i
		}
	}
	return index
}
