package socket

import (
	"slices"
	"sync"

	"tttd/protocol"
)

// maxOutboxBytes is how far a peer may fall behind before it is closed.
const maxOutboxBytes = 256 << 10

// A connection is where an outbox's frames go.
type connection interface {
	// write may block. It reports whether the frames were written.
	write(frames [][]byte) bool
	// closeSoon must make any blocked or later write or close return shortly.
	closeSoon()
	close(protocol.CloseCode)
}

// An outbox queues the frames for one connection, so that a slow peer never blocks the sender. A
// newer state replaces an unsent one, and a peer that falls too far behind is closed. Any goroutine
// may send. The writing goroutine, drain, runs only while there is something to write.
type outbox struct {
	connection connection

	mu    sync.Mutex
	queue [][]byte
	bytes int
	// newest has the keys of the last frames in the queue, which newer frames may still replace.
	newest    []string
	writing   bool
	closeCode protocol.CloseCode
}

// SendNewest queues a frame that makes earlier frames with the same key needless. It replaces such
// a frame if that is still unsent, unless a frame from [outbox.Send] is queued behind it.
func (o *outbox) SendNewest(key string, frame []byte) { o.push(frame, key) }

// SendState is [outbox.SendNewest] with a fixed key, for a socket that follows only one thing.
func (o *outbox) SendState(frame []byte) { o.push(frame, "state") }

// Send queues a frame that is never replaced, such as a reply.
func (o *outbox) Send(frame []byte) { o.push(frame, "") }

// Close closes the connection after the queued frames. Only the first call counts.
func (o *outbox) Close(code protocol.CloseCode) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.beginClosing(code)
}

// push queues a frame. An empty key means that the frame may not be replaced.
func (o *outbox) push(frame []byte, key string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closeCode != 0 {
		return
	}
	if i := slices.Index(o.newest, key); i >= 0 {
		unsent := &o.queue[len(o.queue)-len(o.newest)+i]
		o.bytes, *unsent = o.bytes+len(frame)-len(*unsent), frame
		return
	}
	// Make room for two frames, as a state is mostly followed by its ack.
	o.queue, o.bytes, o.newest = append(slices.Grow(o.queue, 2), frame), o.bytes+len(frame), append(o.newest, key)
	if key == "" {
		o.newest = o.newest[:0]
	}
	if o.bytes > maxOutboxBytes && len(o.queue) > 1 {
		o.queue = nil
		o.beginClosing(protocol.CloseTooSlow)
	}
	o.startWriter()
}

func (o *outbox) beginClosing(code protocol.CloseCode) {
	if o.closeCode == 0 {
		o.closeCode = code
		o.connection.closeSoon()
		o.startWriter()
	}
}

func (o *outbox) startWriter() {
	if !o.writing {
		o.writing = true
		go o.drain()
	}
}

// drain writes until the queue is empty, and then closes the connection if that has been asked for.
func (o *outbox) drain() {
	for {
		o.mu.Lock()
		frames, code := o.queue, o.closeCode
		o.queue, o.bytes, o.newest = nil, 0, o.newest[:0]
		o.writing = len(frames) > 0 || code != 0
		o.mu.Unlock()

		if len(frames) == 0 {
			if code != 0 {
				o.connection.close(code)
			}
			return
		}
		if !o.connection.write(frames) {
			o.Close(protocol.CloseTooSlow)
		}
	}
}
