package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// sendBufferBytes is the size of the kernel's send buffer, which would otherwise queue
	// megabytes for a peer that does not read. With a small buffer, a slow peer skips to the newest
	// state sooner.
	sendBufferBytes = 32 << 10
	// The buffers that each connection keeps are just big enough for a move coming in, and a whole
	// control frame going out.
	readBufferBytes, writeBufferBytes = 128, 128
)

// bufferPool lends the buffers for reading a frame and for a corked write, so that an idle
// connection holds no large buffer.
var bufferPool = sync.Pool{New: func() any { return new(make([]byte, 0, 8<<10)) }}

// A corkedConn is the TCP connection under a websocket. Between cork and uncork it gathers what is
// written, so that a state and its ack cost one system call.
type corkedConn struct {
	net.Conn
	mu sync.Mutex
	// gathered has the writes that are held back between cork and uncork. It is nil at other times.
	gathered *[]byte
	// pingDue is set if uncork is to send a ping after the writes that have been held back.
	pingDue bool
}

func (c *corkedConn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.gathered == nil {
		return c.Conn.Write(p)
	}
	*c.gathered = append(*c.gathered, p...)
	return len(p), nil
}

// emptyPing is a websocket ping frame with no payload.
var emptyPing = []byte{0x89, 0}

// ping writes a websocket ping, or leaves that to uncork so that it cannot land inside a frame. The
// library's own Ping is not used, as it waits for the pong on a goroutine with two timers.
func (c *corkedConn) ping() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pingDue = c.gathered != nil; !c.pingDue {
		_, _ = c.Conn.Write(emptyPing) // the reader finds a broken connection
	}
}

func (c *corkedConn) cork() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.gathered = bufferPool.Get().(*[]byte)
	*c.gathered = (*c.gathered)[:0]
}

func (c *corkedConn) uncork() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pingDue {
		*c.gathered, c.pingDue = append(*c.gathered, emptyPing...), false
	}
	_, err := c.Conn.Write(*c.gathered)
	bufferPool.Put(c.gathered)
	c.gathered = nil
	return err
}

// A hijacker hands the websocket library a corkedConn with small buffers, in place of net/http's 8
// KiB of buffers.
type hijacker struct {
	http.ResponseWriter
	tcp *corkedConn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	// Neither failure matters: the first read reports a broken connection.
	_ = conn.SetDeadline(time.Time{})
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBufferBytes)
	}
	h.tcp.Conn = conn
	// Keep net/http's reader only if it already holds the client's first frame.
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(h.tcp, readBufferBytes)
	}
	return h.tcp, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.tcp, writeBufferBytes)), nil
}
