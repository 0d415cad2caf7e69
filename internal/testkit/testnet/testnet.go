// Package testnet is a network in memory. Time under testing/synctest stands still while anybody waits on a real socket.
package testnet

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

// Address is where every network's one server is.
const Address = "127.0.0.1:8080"

// writesBuffered is how far a writer may get ahead of its reader, as a kernel would let it.
const writesBuffered = 4096

// A Network leads to whoever listens on it. The zero Network has nobody listening.
type Network struct {
	mu       sync.Mutex
	listener *listener
}

// Listen takes the place of any earlier listener, as a server that is started again does.
func (n *Network) Listen() net.Listener {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.listener = &listener{arrivals: make(chan net.Conn), closed: make(chan struct{})}
	return n.listener
}

// Dial connects from a client's address.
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

// A conn reads from one pipe, and writes to another through a buffer, which a pipe lacks.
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

// deliver goes on after Close until the buffer is empty. What a peer that has gone would get is dropped.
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
