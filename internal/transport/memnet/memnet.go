// Package memnet is a network in memory. A rehearsal's guests reach the server over it. So do tests
// on fake time, as time under testing/synctest stands still while any goroutine waits on a real
// socket.
package memnet

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// Address is the address that the listener of every [Network] reports. No real port is opened.
const Address = "127.0.0.1:8080"

// writesBuffered is how many writes a connection takes before its reader has to catch up. It stands
// in for the kernel's socket buffer.
const writesBuffered = 4096

// A Network connects any number of clients to one listener. The zero value is ready to use, and has
// no listener yet.
type Network struct {
	mu       sync.Mutex
	listener *listener
}

// Listen returns a listener that gets all later connections. It replaces any earlier listener, as a
// restarted server does.
func (n *Network) Listen() net.Listener {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.listener = &listener{arrivals: make(chan net.Conn), closed: make(chan struct{})}
	return n.listener
}

// Dial connects to the listener, which sees from as the client's IP address. It returns
// [net.ErrClosed] if nobody is listening, or if the context ends first.
func (n *Network) Dial(ctx context.Context, from netip.Addr) (net.Conn, error) {
	n.mu.Lock()
	l := n.listener
	n.mu.Unlock()
	if l == nil {
		return nil, net.ErrClosed
	}
	upOut, upIn := net.Pipe()
	downOut, downIn := net.Pipe()
	client := newConn(downIn, upOut, l.Addr())
	server := newConn(upIn, downOut, net.TCPAddrFromAddrPort(netip.AddrPortFrom(from, 50000)))
	select {
	case l.arrivals <- server:
		return client, nil
	case <-l.closed:
	case <-ctx.Done():
	}
	_, _ = client.Close(), server.Close()
	return nil, net.ErrClosed
}

type listener struct {
	arrivals chan net.Conn
	closed   chan struct{}
	closing  sync.Once
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

func (*listener) Addr() net.Addr { return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(Address)) }

// A conn is one end of a connection. It reads from one [net.Pipe], and writes to another through a
// buffer, because a pipe has no buffer and would block each write until it is read.
type conn struct {
	net.Conn
	peer    net.Addr
	unsent  chan []byte
	closed  chan struct{}
	closing sync.Once
}

func newConn(in, out net.Conn, peer net.Addr) *conn {
	c := &conn{Conn: in, peer: peer, unsent: make(chan []byte, writesBuffered), closed: make(chan struct{})}
	go c.deliver(out)
	return c
}

// deliver copies buffered writes to the outgoing pipe. After Close it goes on until the buffer is
// empty. If the peer has closed, the writes are dropped.
func (c *conn) deliver(out net.Conn) {
	defer out.Close()
	for {
		select {
		case data := <-c.unsent:
			_, _ = out.Write(data)
		case <-c.closed:
			if len(c.unsent) == 0 {
				return
			}
		}
	}
}

func (c *conn) Write(data []byte) (int, error) {
	select {
	case <-c.closed:
		return 0, net.ErrClosed
	default:
	}
	select {
	case c.unsent <- slices.Clone(data):
		return len(data), nil
	case <-c.closed:
		return 0, net.ErrClosed
	}
}

func (c *conn) Close() error {
	c.closing.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

func (c *conn) RemoteAddr() net.Addr { return c.peer }

func (*conn) SetWriteDeadline(time.Time) error { return nil }
