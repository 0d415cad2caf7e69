package feed

import (
	"bytes"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"tttd/internal/hub"
	"tttd/protocol"
)

const readWithin, retryAfter = 5 * time.Second, time.Second

// A feed is one topic, and those who follow it.
type feed struct {
	Topic
	personalReads *semaphore.Weighted
	stop          context.CancelFunc
	failed        bool
	watch         *hub.Watch

	mu        sync.Mutex
	followers map[*following]struct{}
	// frameOf is nil until there is a reading. frames has what it has given.
	frameOf func(Viewer) any
	frames  map[Viewer][]byte
}

type following struct {
	Follower
	viewer Viewer
	sent   []byte
}

func (f *feed) add(one *following) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.followers[one] = struct{}{}
	if f.CountsDown {
		delete(f.frames, one.viewer)
	}
	if f.frameOf != nil {
		f.send(one)
	}
}

func (f *feed) remove(one *following) (left int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.followers, one)
	delete(f.frames, one.viewer)
	return len(f.followers)
}

func (f *feed) run(ctx context.Context, hints *hub.Hub) {
	inbox, unsubscribe := hints.Subscribe(f.Hints)
	defer unsubscribe()
	f.watch = hints.Watch(inbox)
	hints.Serve(ctx, "read "+f.Name, inbox, f.refresh)
	f.watch.Begin(ctx)
	f.watch.End()
}

// refresh reports no failure to the hub: the followers are told, and they decide whether to come back.
func (f *feed) refresh(ctx context.Context, hints hub.Hints) (time.Duration, error) {
	if f.failed {
		hints = append(hints, hub.Hint{Kind: hub.Sweep})
	}
	reading, err := f.read(ctx, hints)
	f.failed = err != nil
	if f.failed {
		f.fail(err)
		hub.Pause(ctx, f.Pace)
		return retryAfter, nil
	}

	pace, biggest := f.Pace, f.publish(reading.Frame)
	if f.BytesPerSecond > 0 {
		pace = max(pace, time.Duration(biggest)*time.Second/time.Duration(f.BytesPerSecond))
	}
	hub.Pause(ctx, pace)
	if reading.Until.IsZero() {
		return hub.Never, nil
	}
	return time.Until(reading.Until), nil
}

func (f *feed) read(ctx context.Context, hints hub.Hints) (Reading, error) {
	ctx, cancel := context.WithTimeout(ctx, readWithin)
	defer cancel()
	if f.Personal {
		if err := f.personalReads.Acquire(ctx, 1); err != nil {
			return Reading{}, err
		}
		defer f.personalReads.Release(1)
	}
	reading, err := f.Read(f.watch.Begin(ctx), hints)
	if reading.Frame != nil {
		f.watch.End()
	}
	return reading, err
}

func (f *feed) fail(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.frameOf = nil
	for one := range f.followers {
		one.Fail(err)
	}
}

// publish returns the size of the biggest frame that it sent.
func (f *feed) publish(frameOf func(Viewer) any) (biggest int) {
	if frameOf == nil {
		return 0
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.frameOf, f.frames = frameOf, map[Viewer][]byte{}
	for one := range f.followers {
		biggest = max(biggest, f.send(one))
	}
	return biggest
}

func (f *feed) send(one *following) (size int) {
	frame, made := f.frames[one.viewer]
	if !made {
		frame = protocol.Encode(f.frameOf(one.viewer))
		f.frames[one.viewer] = frame
	}
	if bytes.Equal(frame, one.sent) {
		return 0
	}
	one.sent = frame
	one.SendState(frame)
	return len(frame)
}
