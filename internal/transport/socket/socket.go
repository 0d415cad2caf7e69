// Package socket runs the server's side of websockets, at a low cost for each. It reads commands,
// queues outgoing frames, pings the peer, and can relay a socket to another node. A [Handler] gives
// the commands their meaning. Begin at [Set.Accept].
package socket

import (
	"context"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"tttd/internal/process/panics"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

const (
	// closeWithin bounds a close handshake, which a stalled peer could hold up for ever.
	closeWithin = time.Second
	// floodPause is the sleep after each frame over the rate limit, so that a flood cannot use up a
	// core.
	floodPause = time.Millisecond
)

// A Conn is one websocket: a goroutine that reads commands for a [Handler], an outbox and a
// heartbeat. Any goroutine may send on it or close it, and neither blocks. It is a [room.Peer].
type Conn struct {
	outbox
	set *Set
	ws  *websocket.Conn
	tcp corkedConn
	// Address is the client's address, as the limits count it.
	Address netip.Addr
	// PeerPings may be set if the peer sends ping commands of its own. The server then pings only
	// when the peer has been silent for too long.
	PeerPings atomic.Bool
	frames    *rate.Limiter
	// answering is held from reading a frame until its reply is queued, so replies keep their
	// order.
	answering sync.WaitGroup

	heartbeat atomic.Pointer[time.Timer]
	ended     atomic.Bool
	// heardAt is when the peer was last heard from, as a duration since started.
	heardAt atomic.Int64
	// awaitingAnswer is set from a ping until anything is heard from the peer.
	awaitingAnswer atomic.Bool
}

// A Handler takes the commands of one socket, for a room, a relay to a room, or some feeds.
type Handler interface {
	// Handle takes one command, and must call [Conn.Reply] exactly once, now or later. The next
	// command waits for that call.
	Handle(protocol.Command)
	// End is called when no more frames will be read.
	End()
}

// A Decoder is a [Handler] that decodes frames itself, as it has commands that package protocol
// lacks.
type Decoder interface {
	Decode(frame []byte) (protocol.Command, error)
}

// Accept upgrades a request to a websocket, and calls begin for the socket's [Handler]. It reads on
// a new goroutine and returns at once, which frees net/http's memory for the request.
//
// If refusal is not nil, or the set can take no more, the error is sent over the socket, which is
// then closed: a browser cannot read a failed handshake. Accept itself fails only with bad_request,
// if the request does not ask for a websocket, and has then written nothing.
func (set *Set) Accept(w http.ResponseWriter, r *http.Request, from netip.Addr, refusal error, begin func(*Conn) Handler) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return protocol.Errorf(protocol.CodeBadRequest, "this route takes a websocket; a proxy must pass on the Upgrade header")
	}
	c := &Conn{set: set, Address: from, frames: set.Limits.Frames.Limiter()}
	c.connection = c
	var err error
	// The API has already checked the origin, and more strictly than the library would.
	c.ws, err = websocket.Accept(hijacker{w, &c.tcp}, r, &websocket.AcceptOptions{InsecureSkipVerify: true, OnPongReceived: c.onPong})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered.
	}
	c.ws.SetReadLimit(-1) // receive enforces our own limit, and closes cleanly
	if refusal == nil {
		refusal = set.admit(c)
	}
	if refusal != nil {
		c.Reject("", refusal)
		return nil
	}
	c.markAlive()
	c.heartbeat.Store(time.AfterFunc(time.Hour, c.beat))
	c.scheduleBeat(set.Limits.PingEvery) // only now can beat find its timer
	go c.readLoop(begin(c), true)
	return nil
}

// readLoop reads frames until the socket ends. Joining grows a goroutine's stack to twice what
// moves need, so after the first frame a fresh goroutine takes over. That saves 4.5 KiB a
// connection.
func (c *Conn) readLoop(handler Handler, first bool) {
	for {
		kind, frame, err := c.ws.Reader(context.Background())
		keepReading := false
		if err == nil {
			panics.Log(c.set.Logger, "answer a frame, so its socket is closed", func() { keepReading = c.receive(kind, frame, handler) })
		}
		if !keepReading {
			c.finish(handler)
			return
		}
		if first {
			go c.readLoop(handler, false)
			return
		}
	}
}

func (c *Conn) finish(handler Handler) {
	c.ended.Store(true)
	c.heartbeat.Load().Stop()
	c.closeTCP() // first, to free a blocked writer
	_ = c.ws.CloseNow()
	panics.Log(c.set.Logger, "clear up after a socket", handler.End)
	c.set.release(c)
}

// receive reads and handles one frame, and reports whether to read another.
func (c *Conn) receive(kind websocket.MessageType, frame io.Reader, handler Handler) bool {
	buffer := bufferPool.Get().(*[]byte)
	defer bufferPool.Put(buffer)
	data := (*buffer)[:protocol.MaxFrameBytes+1]
	n, err := io.ReadFull(frame, data)
	// ReadFull returns these two errors bare at the end of a frame. The library wraps any EOF that
	// means a broken connection, so errors.Is would be wrong here.
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF { //nolint:errorlint
		return false
	}
	c.markAlive()
	c.answering.Wait()
	c.answering.Add(1)
	if n > protocol.MaxFrameBytes {
		c.Reply("", protocol.Errorf(protocol.CodeTooLong, "a frame has at most %d bytes", protocol.MaxFrameBytes))
		c.Close(protocol.CloseTooBig)
		_, err := io.Copy(io.Discard, frame) // up to the peer's close frame, or closeWithin
		return err == nil
	}

	decode := protocol.DecodeCommand
	if own, has := handler.(Decoder); has {
		decode = own.Decode
	}
	command, err := decode(data[:n])
	if kind != websocket.MessageText {
		err = protocol.Errorf(protocol.CodeBadFrame, "a frame must be text, not binary")
	}
	if tooFast := limit.Spend(c.frames, 1, "frames"); tooFast != nil {
		c.Reply(command.ID, tooFast)
		time.Sleep(floodPause)
	} else if err != nil {
		c.Reply(command.ID, err)
	} else {
		handler.Handle(command)
	}
	return true
}

// Reply answers the command that is being handled, with an ack or, if err is not nil, a refusal,
// and lets the next command be handled. An empty id gets no ack. Reply does not block.
func (c *Conn) Reply(id protocol.ID, err error) {
	c.send(id, err)
	c.answering.Done()
}

func (c *Conn) send(id protocol.ID, err error) {
	if err != nil {
		err = c.set.NoteRefusal(err)
	}
	if frame := protocol.Reply(id, err); frame != nil {
		c.Send(frame)
	}
}

// ErrJoinFirst is the refusal for a command that needs a join, but comes before one.
var ErrJoinFirst = protocol.Errorf(protocol.CodeNotJoined, "send join first")

// ExpectJoin starts a timer that closes the socket if the client does not join in time. Give the
// timer to [Conn.AnswerJoin], which stops it.
func (c *Conn) ExpectJoin() *time.Timer {
	within := c.set.Limits.JoinWithin
	return time.AfterFunc(within, func() {
		c.send("", protocol.Errorf(protocol.CodeNotJoined, "send join within %v of connecting", within))
		c.Close(protocol.CloseJoinTimeout)
	})
}

// AnswerJoin replies to a join, and stops the timer if the join has succeeded. After a mistake that
// the client can mend, such as a bad name, the socket stays open. Any other error closes it.
func (c *Conn) AnswerJoin(id protocol.ID, err error, joinTimer *time.Timer) {
	switch protocol.CodeOf(err) {
	case "":
		joinTimer.Stop()
		c.Reply(id, nil)
	case protocol.CodeBadToken, protocol.CodeBadName, protocol.CodeTooLong:
		c.Reply(id, err)
	default:
		c.Reject(id, err)
		c.Reply("", nil)
	}
}

// Dismiss implements [player.Socket]. It closes the socket with a refusal or, if that is nil, with
// the code that tells the client to connect again.
func (c *Conn) Dismiss(refusal error) {
	if refusal == nil {
		c.Close(protocol.CloseRestart)
	} else {
		c.Reject("", refusal)
	}
}

// Pong answers a ping command.
func (c *Conn) Pong(id protocol.ID) {
	c.Send(protocol.Encode(protocol.Pong{Type: protocol.FramePong}))
	c.Reply(id, nil)
}

// Reject sends a refusal, and closes the socket with a code that tells the client whether to try
// again.
func (c *Conn) Reject(id protocol.ID, err error) {
	c.send(id, err)
	switch protocol.CodeOf(err) {
	case protocol.CodeRoomNotFound, protocol.CodeNotFound:
		c.Close(protocol.CloseNotFound)
	case protocol.CodeForbidden:
		c.Close(protocol.CloseRemoved)
	default:
		c.Close(protocol.CloseTryLater)
	}
}

// closeTCP closes the TCP connection, which ends every read and write. It may be called again.
func (c *Conn) closeTCP() { _ = c.tcp.Close() }

func (c *Conn) write(frames [][]byte) bool {
	c.tcp.cork()
	var err error
	for i := 0; i < len(frames) && err == nil; i++ {
		err = c.ws.Write(context.Background(), websocket.MessageText, frames[i])
	}
	return c.tcp.uncork() == nil && err == nil
}

func (c *Conn) closeSoon() { time.AfterFunc(closeWithin, c.closeTCP) }

func (c *Conn) close(code protocol.CloseCode) { _ = c.ws.Close(websocket.StatusCode(code), "") }
