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
	// closeSoon must make write and close return shortly.
	closeSoon()
	close(protocol.CloseCode)
}

// An outbox queues one connection's frames, and never blocks.
// Its writer runs only while there is something to write.
type outbox struct {
	connection connection

	mu    sync.Mutex
	queue [][]byte
	bytes int
	// newest has the keys of the frames at the end of the queue that a newer one may replace.
	newest    []string
	writing   bool
	closeCode protocol.CloseCode
}

// SendNewest replaces an unsent frame with the same key, unless a frame from [outbox.Send] has been queued behind that.
func (o *outbox) SendNewest(key string, frame []byte) { o.push(frame, key) }

// SendState is [outbox.SendNewest] for a socket that follows one thing.
func (o *outbox) SendState(frame []byte) { o.push(frame, "state") }

// Send queues a frame that is never skipped.
func (o *outbox) Send(frame []byte) { o.push(frame, "") }

// Close closes the connection after the queued frames. Only the first call counts.
func (o *outbox) Close(code protocol.CloseCode) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.beginClosing(code)
}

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
	// A state is mostly followed by its ack.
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
