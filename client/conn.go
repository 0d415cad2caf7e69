package client

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"tttd/protocol"
)

const pingEvery, answerWithin = 5 * time.Second, 6 * time.Second

// largestFrame is the read limit in bytes, several times the size of a full tournament's frame.
const largestFrame = 1 << 20

// JoinOptions say how to enter a room.
type JoinOptions struct {
	// Watch joins as a spectator, even if a seat is free.
	Watch bool
	// OnFrame, if set, is called with every frame, as [protocol.DecodeFrame] returns it. It must
	// return promptly, as no other frame is read meanwhile.
	OnFrame func(frame any)
}

// A Conn is one websocket to a room, made by [Client.Join]. It reads in the background and keeps
// the newest state. Send commands with [Conn.Do], and follow the room with [Conn.Wait]. Its methods
// may be called from many goroutines at once.
type Conn struct {
	ws      *websocket.Conn
	onFrame func(any)
	done    chan struct{}

	mu      sync.Mutex
	welcome protocol.Welcome
	state   protocol.State
	stateAt time.Time
	votes   protocol.Votes
	// changed is closed and replaced with each state.
	changed chan struct{}
	lastID  int64
	pending map[protocol.ID]chan error
	err     error
}

// A ClosedError says that the connection has ended.
type ClosedError struct {
	// Code is the websocket's close code, or zero if the connection broke without a code.
	Code protocol.CloseCode
	// Err is the refusal that came with the close, or else the network's error.
	Err error
}

func (e *ClosedError) Error() string { return fmt.Sprintf("connection closed (%d): %v", e.Code, e.Err) }

func (e *ClosedError) Unwrap() error { return e.Err }

// Join enters a room, and returns once the first state has come. The context bounds only the
// joining, and not the connection's life. A refusal, such as room_not_found, is a [*protocol.Error]
// in the error's chain.
func (c Client) Join(ctx context.Context, code string, options JoinOptions) (*Conn, error) {
	conn, err := c.dial(ctx, apiPath("rooms", code, "ws"), options.OnFrame)
	if err != nil {
		return nil, err
	}
	join := protocol.Command{Type: protocol.CommandJoin, Token: c.Token, Name: c.Name, Program: c.Program}
	if options.Watch {
		join.As = protocol.RoleSpectator
	}
	if err := conn.Do(ctx, join); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

func (c Client) dial(ctx context.Context, path string, onFrame func(any)) (*Conn, error) {
	address, err := c.address(path)
	if err != nil {
		return nil, err
	}
	ws, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: c.HTTP})
	if err != nil {
		if response != nil && response.StatusCode >= http.StatusBadRequest {
			return nil, refusalIn(response)
		}
		return nil, err
	}
	ws.SetReadLimit(largestFrame)
	conn := &Conn{ws: ws, onFrame: onFrame, done: make(chan struct{}), changed: make(chan struct{}), pending: map[protocol.ID]chan error{}}
	go conn.read()
	go conn.heartbeat()
	return conn, nil
}

// Welcome returns the newest welcome frame, which has the player's token and the marks (O, X) that
// this connection plays.
func (c *Conn) Welcome() protocol.Welcome {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.welcome
}

// State returns the newest state. Its slices and pointers are shared, and must not be changed.
func (c *Conn) State() protocol.State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// stateAge returns how long ago the newest state came.
func (c *Conn) stateAge() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.stateAt)
}

// Votes returns the newest tally of the crowd's votes, which may be for an earlier position than
// [Conn.State].
func (c *Conn) Votes() protocol.Votes {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.votes
}

// Wait returns the newest state as soon as that state satisfies wanted. It fails with the context's
// error or a [*ClosedError], and then returns the last state too.
func (c *Conn) Wait(ctx context.Context, wanted func(protocol.State) bool) (protocol.State, error) {
	for {
		c.mu.Lock()
		state, changed, err := c.state, c.changed, c.err
		c.mu.Unlock()
		if wanted(state) {
			return state, nil
		} else if err != nil {
			return state, err
		}
		select {
		case <-changed:
		case <-c.done:
		case <-ctx.Done():
			return state, ctx.Err()
		}
	}
}

// Do sends a command under a new id, and waits for the answer. After nil, [Conn.State] shows the
// effect. A refusal is a [*protocol.Error]. After a [*ClosedError] or the context's error, the
// command may or may not have taken effect.
func (c *Conn) Do(ctx context.Context, command protocol.Command) error {
	answer := make(chan error, 1)
	c.mu.Lock()
	c.lastID++
	command.ID = protocol.NumberID(c.lastID)
	c.pending[command.ID] = answer
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.pending, command.ID)
	}()

	// A failed write ends the connection, and the reading goroutine then reports a better error.
	_ = c.ws.Write(ctx, websocket.MessageText, protocol.Encode(command))
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-c.done:
		if len(answer) > 0 {
			return <-answer
		}
		return c.err
	}
}

// Close leaves the room. The player keeps any seat.
func (c *Conn) Close() {
	_ = c.ws.CloseNow() // it fails only if it is closed already
	<-c.done
}

// heartbeat ends a connection to a server that has frozen, which TCP would not notice.
func (c *Conn) heartbeat() {
	for {
		select {
		case <-c.done:
			return
		case <-time.After(pingEvery):
		}
		if !c.serverAnswers() {
			_ = c.ws.CloseNow()
		}
	}
}

// serverAnswers reports whether the server answers a ping in time. If a websocket ping takes over a
// second, it sends the protocol's ping command too, as some proxies drop control frames.
func (c *Conn) serverAnswers() bool {
	ctx, cancel := context.WithTimeout(context.Background(), answerWithin)
	defer cancel()
	var answered atomic.Bool
	second := time.AfterFunc(time.Second, func() {
		_ = c.Do(ctx, protocol.Command{Type: protocol.CommandPing}) // a refusal is an answer too
		if ctx.Err() == nil {
			answered.Store(true)
			cancel()
		}
	})
	defer second.Stop()
	return c.ws.Ping(ctx) == nil || answered.Load()
}

func (c *Conn) read() {
	// A refusal that answers no command explains the close that follows it.
	var closeReason error
	for {
		_, data, err := c.ws.Read(context.Background())
		var frame any
		if err == nil {
			frame, err = protocol.DecodeFrame(data)
		}
		if err != nil {
			status := websocket.CloseStatus(err)
			if closeReason != nil {
				err = closeReason
			}
			c.end(status, err)
			return
		}
		if frame != nil && c.onFrame != nil {
			c.onFrame(frame)
		}
		closeReason = c.handleFrame(frame)
	}
}

// handleFrame keeps the newest welcome, state or tally of votes, or passes a reply to the [Conn.Do]
// that waits for it. If the frame is a refusal that answers no command, handleFrame returns that
// refusal.
func (c *Conn) handleFrame(frame any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch frame := frame.(type) {
	case *protocol.Welcome:
		c.welcome = *frame
	case *protocol.State:
		c.state, c.stateAt = *frame, time.Now()
		close(c.changed)
		c.changed = make(chan struct{})
	case *protocol.Votes:
		c.votes = *frame
	case *protocol.Ack:
		c.answer(frame.ID, nil)
	case *protocol.Refusal:
		if frame.ID == "" {
			return &frame.Error
		}
		c.answer(frame.ID, &frame.Error)
	}
	return nil
}

func (c *Conn) answer(id protocol.ID, err error) {
	if waiting, ok := c.pending[id]; ok {
		waiting <- err
		delete(c.pending, id)
	}
}

func (c *Conn) end(status websocket.StatusCode, err error) {
	_ = c.ws.CloseNow()
	c.mu.Lock()
	c.err = &ClosedError{Code: protocol.CloseCode(max(0, status)), Err: err}
	c.mu.Unlock()
	close(c.done)
}
