package server

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// The kernel would queue megabytes for a peer that does not read. With less, it skips to the newest state sooner.
	sendBufferBytes = 32 << 10
	// Buffers that a connection keeps are just big enough for a move coming in, and a ping going out.
	readBufferBytes, writeBufferBytes = 128, 32
)

var scratch = sync.Pool{New: func() any { return new(make([]byte, 0, 8<<10)) }}

// A wire is the TCP connection under a websocket. While corked it gathers what
// is written, so that a state and its ack cost one system call.
type wire struct {
	net.Conn
	mu       sync.Mutex
	gathered *[]byte
}

func (w *wire) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gathered == nil {
		return w.Conn.Write(p)
	}
	*w.gathered = append(*w.gathered, p...)
	return len(p), nil
}

func (w *wire) cork() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gathered = scratch.Get().(*[]byte)
	*w.gathered = (*w.gathered)[:0]
}

func (w *wire) uncork() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, err := w.Conn.Write(*w.gathered)
	scratch.Put(w.gathered)
	w.gathered = nil
	return err
}

// A hijacker hands the websocket library a wire with small buffers, in place of net/http's 8 KiB.
type hijacker struct {
	http.ResponseWriter
	wire *wire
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
	h.wire.Conn = conn
	reader := buffers.Reader // kept only if it already holds the client's first frame
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(h.wire, readBufferBytes)
	}
	return h.wire, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.wire, writeBufferBytes)), nil
}
