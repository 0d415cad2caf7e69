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

// A big audience is sent its frames servedAtOnce followers at a time, with a pause between, so that
// moves do not wait behind the sending.
const servedAtOnce, restBetween = 25, 2 * time.Millisecond

// An audience is a feed's followers, with the frame that each was last sent.
type audience struct {
	countsDown bool

	mu        sync.Mutex
	followers []*subscription
	// frameOf makes a viewer's frame from the topic as it was last read. It is nil before the first
	// read and after a failure. frames caches the encoded frames, if there are several followers.
	frameOf func(Viewer) any
	frames  map[Viewer][]byte
	failure error
}

// A subscription is one follower's place in an audience.
type subscription struct {
	Follower
	viewer  Viewer
	address netip.Addr
	sent    []byte
	// index is the position in audience.followers, or -1 once the follower has left.
	index int
}

func (a *audience) add(sub *subscription) {
	a.mu.Lock()
	defer a.mu.Unlock()
	sub.index, a.followers = len(a.followers), append(a.followers, sub)
	if a.countsDown {
		delete(a.frames, sub.viewer)
	}
	if a.frameOf != nil {
		err := panics.Catch(func() error {
			a.send(sub)
			return nil
		})
		if err != nil {
			sub.Fail(err)
		}
	} else if a.failure != nil {
		sub.Fail(a.failure)
	}
}

func (a *audience) remove(sub *subscription) (left int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	left = len(a.followers) - 1
	a.followers[sub.index], a.followers[left].index = a.followers[left], sub.index
	a.followers, sub.index = slices.Delete(a.followers, left, left+1), -1
	delete(a.frames, sub.viewer)
	return left
}

// addresses returns each follower's address, so an address may come more than once.
func (a *audience) addresses() []netip.Addr {
	a.mu.Lock()
	defer a.mu.Unlock()
	addresses := make([]netip.Addr, len(a.followers))
	for i, sub := range a.followers {
		addresses[i] = sub.address
	}
	return addresses
}

func (a *audience) fail(err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.frameOf, a.failure = nil, err
	for _, sub := range a.followers {
		sub.sent = nil
		sub.Fail(err)
	}
}

// publish sends each follower its frame of the topic that has just been read, if that frame has
// changed. It returns the size of the biggest frame sent, and how many followers were sent a frame.
func (a *audience) publish(ctx context.Context, frameOf func(Viewer) any) (biggest, sentTo int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.frameOf, a.frames, a.failure = frameOf, nil, nil
	for _, sub := range slices.Clone(a.followers) {
		size := a.send(sub)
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

// send sends a follower its frame, and returns the frame's size. It returns 0, and sends nothing,
// if the follower has left or already has that frame.
func (a *audience) send(sub *subscription) (size int) {
	if sub.index < 0 {
		return 0
	}
	frame, made := a.frames[sub.viewer]
	if !made {
		frame = protocol.Encode(a.frameOf(sub.viewer))
	}
	if !made && len(a.followers) > 1 {
		if a.frames == nil {
			a.frames = map[Viewer][]byte{}
		}
		a.frames[sub.viewer] = frame
	}
	if bytes.Equal(frame, sub.sent) {
		return 0
	}
	sub.sent = frame
	sub.SendState(frame)
	return len(frame)
}
