package server

import (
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

// An outbox queues one connection's frames, and never blocks. It is a
// [room.Peer]. Its writer runs only while there is something to write.
type outbox struct {
	connection connection

	mu          sync.Mutex
	queue       [][]byte
	bytes       int
	endsInState bool
	writing     bool
	closeCode   protocol.CloseCode
}

// SendState replaces an unsent state, unless another frame has been queued behind it.
func (o *outbox) SendState(frame []byte) { o.push(frame, true) }

// Send queues a frame that is never skipped.
func (o *outbox) Send(frame []byte) { o.push(frame, false) }

// Close closes the connection after the queued frames. Only the first call counts.
func (o *outbox) Close(code protocol.CloseCode) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.beginClosing(code)
}

func (o *outbox) push(frame []byte, isState bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closeCode != 0 {
		return
	}
	if last := len(o.queue) - 1; isState && o.endsInState && last >= 0 {
		o.bytes -= len(o.queue[last])
		o.queue = o.queue[:last]
	}
	o.queue, o.bytes, o.endsInState = append(o.queue, frame), o.bytes+len(frame), isState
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
		o.queue, o.bytes = nil, 0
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
