package live

import (
	"bytes"
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"tttd/internal/process/panics"
	"tttd/internal/storage/hub"
	"tttd/protocol"
)

// A big audience is served so many at a time, with a rest between, so that moves do not wait behind it.
const servedAtOnce, restBetween = 25, 2 * time.Millisecond

// An audience is those who follow a feed, and what each was last sent.
type audience struct {
	countsDown bool

	mu        sync.Mutex
	followers []*following
	// frameOf is nil until there is a reading. frames has what it has given, if there is anybody to share with.
	frameOf func(Viewer) any
	frames  map[Viewer][]byte
	failure error
}

type following struct {
	Follower
	viewer  Viewer
	address netip.Addr
	sent    []byte
	// index is its place among the followers, or -1 once it has left.
	index int
}

func (a *audience) add(one *following) {
	a.mu.Lock()
	defer a.mu.Unlock()
	one.index, a.followers = len(a.followers), append(a.followers, one)
	if a.countsDown {
		delete(a.frames, one.viewer)
	}
	if a.frameOf != nil {
		err := panics.Catch(func() error {
			a.send(one)
			return nil
		})
		if err != nil {
			one.Fail(err)
		}
	} else if a.failure != nil {
		one.Fail(a.failure)
	}
}

func (a *audience) remove(one *following) (left int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	left = len(a.followers) - 1
	a.followers[one.index], a.followers[left].index = a.followers[left], one.index
	a.followers, one.index = slices.Delete(a.followers, left, left+1), -1
	delete(a.frames, one.viewer)
	return left
}

// addresses returns each follower's address, so an address may come more than once.
func (a *audience) addresses() []netip.Addr {
	a.mu.Lock()
	defer a.mu.Unlock()
	addresses := make([]netip.Addr, len(a.followers))
	for i, one := range a.followers {
		addresses[i] = one.address
	}
	return addresses
}

func (a *audience) fail(err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.frameOf, a.failure = nil, err
	for _, one := range a.followers {
		one.sent = nil
		one.Fail(err)
	}
}

// publish returns the size of the biggest frame that it sent, and to how many it sent one.
func (a *audience) publish(ctx context.Context, frameOf func(Viewer) any) (biggest, sentTo int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.frameOf, a.frames, a.failure = frameOf, nil, nil
	for _, one := range slices.Clone(a.followers) {
		size := a.send(one)
		if size == 0 {
			continue
		}
		if biggest, sentTo = max(biggest, size), sentTo+1; sentTo%servedAtOnce == 0 {
			a.mu.Unlock()
			hub.Pause(ctx, restBetween)
			a.mu.Lock()
		}
	}
	return biggest, sentTo
}

func (a *audience) send(one *following) (size int) {
	if one.index < 0 {
		return 0
	}
	frame, made := a.frames[one.viewer]
	if !made {
		frame = protocol.Encode(a.frameOf(one.viewer))
	}
	if !made && len(a.followers) > 1 {
		if a.frames == nil {
			a.frames = map[Viewer][]byte{}
		}
		a.frames[one.viewer] = frame
	}
	if bytes.Equal(frame, one.sent) {
		return 0
	}
	one.sent = frame
	one.SendState(frame)
	return len(frame)
}
