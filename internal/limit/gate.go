package limit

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

// A Cost says whether some work must pass the [Gate]. The zero Cost says nothing, and is refused.
type Cost int

const (
	// Light work reads or writes a few rows, however much is stored. Moves and calls are light.
	Light Cost = iota + 1
	// Heavy work computes, or grows with what is stored.
	Heavy
)

// HostsLane stands for the host's address, which guests may share.
var HostsLane = netip.IPv6Unspecified()

// A Gate gives heavy work a few places, so that the other cores, and most of the store, are free for light work.
// Each address has a lane, and the lanes take turns. So a greedy address waits mostly for itself.
type Gate struct {
	mu    sync.Mutex
	free  int
	lanes map[netip.Addr]*lane
	// order has the lanes in which somebody waits, the next to be served first.
	order   []*lane
	tickets int64
}

type lane struct {
	address netip.Addr
	// waiting is in the order of the tickets.
	waiting []*turn
	// servedOldest alternates, so that long work is finished in order, and short work gets in between its turns.
	servedOldest bool
}

// A turn is one piece of work, which may leave its place and come back.
type turn struct {
	gate     *Gate
	address  netip.Addr
	ticket   int64
	admitted chan struct{}
	// The rest belongs to the work's goroutine. The gate reads hasBegun only while that waits.
	hasBegun, hasPlace bool
	admittedAt         time.Time
}

type turnKey struct{}

// shortestTurn lets quick work finish in one turn, however often it yields.
const shortestTurn = 10 * time.Millisecond

// NewGate returns a gate with a place for every two cores.
func NewGate() *Gate { return newGate(max(1, runtime.GOMAXPROCS(0)/2)) }

func newGate(places int) *Gate { return &Gate{free: places, lanes: map[netip.Addr]*lane{}} }

// Do runs work when its turn has come, or fails with the context's error. Work that several addresses want waits in the
// shortest of their lanes. Work within work, which has been given the same context, runs at once.
//
// To ask for a turn while holding a lock can deadlock, if any heavy work takes that lock.
func (g *Gate) Do(ctx context.Context, wantedBy []netip.Addr, work func(context.Context) error) error {
	return g.DoWithin(ctx, 0, wantedBy, work)
}

// DoWithin is [Gate.Do], but fails with rate_limited if the work cannot begin within a time. Zero is no limit.
func (g *Gate) DoWithin(ctx context.Context, patience time.Duration, wantedBy []netip.Addr, work func(context.Context) error) error {
	if ctx.Value(turnKey{}) != nil {
		return work(ctx)
	}
	var tooLate <-chan time.Time
	if patience > 0 {
		tooLate = time.After(patience)
	}
	t := g.newTurn(wantedBy)
	if err := t.wait(ctx, tooLate); err != nil {
		return err
	}
	defer t.leave()
	return work(context.WithValue(ctx, turnKey{}, t))
}

// StepAside gives up the place of the context's work while it waits for something else, such as a slow reader, and then
// waits for another turn. Outside the gate it only calls wait.
func StepAside(ctx context.Context, wait func() error) error {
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

// Yield lets others go first, between the parts of long work, if its turn has lasted long enough. It fails with the context's error.
func Yield(ctx context.Context) error {
	if t, inTurn := ctx.Value(turnKey{}).(*turn); inTurn && time.Since(t.admittedAt) < shortestTurn {
		return ctx.Err()
	}
	return StepAside(ctx, ctx.Err)
}

func (g *Gate) newTurn(wantedBy []netip.Addr) *turn {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets++
	t, shortest := &turn{gate: g, ticket: g.tickets, admitted: make(chan struct{}, 1)}, math.MaxInt
	for _, address := range wantedBy {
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

func (t *turn) wait(ctx context.Context, tooLate <-chan time.Time) (err error) {
	t.gate.enqueue(t)
	select {
	case <-t.admitted:
		t.hasBegun, t.hasPlace, t.admittedAt = true, true, time.Now()
		return nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-tooLate:
		err = errNoTurn
	}
	if !t.gate.dequeue(t) { // it was admitted just then
		<-t.admitted
		t.gate.release(t.address)
	}
	return err
}

func (t *turn) leave() {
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
		l = &lane{address: t.address}
		g.lanes[t.address], g.order = l, append(g.order, l)
	}
	index, _ := l.find(t)
	l.waiting = slices.Insert(l.waiting, index, t)
	g.admit()
}

// dequeue reports whether the turn was still waiting.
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

// release sends the address behind those that have come during its turn.
func (g *Gate) release(address netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if l := g.lanes[address]; l != nil {
		g.sendBack(l)
	}
	g.free++
	g.admit()
}

func (g *Gate) admit() {
	for ; g.free > 0 && len(g.order) > 0; g.free-- {
		l := g.order[0]
		index := l.next()
		l.waiting[index].admitted <- struct{}{}
		g.sendBack(l)
		g.remove(l, index)
	}
}

func (g *Gate) sendBack(l *lane) { g.order = append(without(g.order, l), l) }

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

// next picks the oldest work and the oldest that has not begun, in turn. Work that has begun holds memory, so there is little of it.
func (l *lane) next() int {
	const mostBegun = 4
	fresh := slices.IndexFunc(l.waiting, func(t *turn) bool { return !t.hasBegun })
	if l.servedOldest = !l.servedOldest; l.servedOldest || fresh < 0 || fresh >= mostBegun {
		return 0
	}
	return fresh
}
