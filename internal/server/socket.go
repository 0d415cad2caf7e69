package server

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

	"tttd/protocol"
)

const (
	// closeWithin bounds a close handshake, which a stalled peer could hold up for ever.
	closeWithin = time.Second
	// floodPause follows each frame over the limit, so that a flood cannot use up a core.
	floodPause = time.Millisecond
)

// A socket is one websocket: a goroutine that reads, an outbox and a heartbeat.
type socket struct {
	outbox
	server  *Server
	ws      *websocket.Conn
	tcp     corkedConn
	address netip.Addr
	frames  *rate.Limiter
	// answering is held from reading a frame until its reply is queued, so replies keep their order.
	answering sync.WaitGroup

	heartbeatMu sync.Mutex
	heartbeat   *time.Timer // nil once the socket has ended
	heardAt     atomic.Int64
}

// A frameHandler is what a socket is for: a room, a relay to one, or a feed.
type frameHandler interface {
	// handle must call [socket.reply] once, now or later.
	handle(protocol.Command)
	// end is called when no more frames will be read.
	end()
}

// serveSocket upgrades a request and returns, which frees net/http's memory.
// A browser cannot read a failed handshake, so a refusal goes over the socket.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, refusal error, begin func(*socket) frameHandler) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return protocol.Errorf(protocol.CodeBadRequest, "this route takes a websocket; a proxy must pass on the Upgrade header")
	}
	c := &socket{server: s, address: s.clientAddress(r), frames: s.Limits.Frames.limiter()}
	c.connection = c
	var err error
	// checkHostAndOrigin has already done more than the library's check.
	c.ws, err = websocket.Accept(hijacker{w, &c.tcp}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered.
	}
	c.ws.SetReadLimit(-1) // receive enforces ours, and closes cleanly
	if refusal == nil {
		refusal = s.admit(c)
	}
	if refusal != nil {
		c.turnAway("", refusal)
		return nil
	}
	c.hear()
	c.heartbeatMu.Lock()
	c.heartbeat = time.AfterFunc(c.untilPing(), c.ping)
	c.heartbeatMu.Unlock()
	go c.listen(begin(c), true)
	return nil
}

// listen reads frames until the socket ends. Joining grows a goroutine's stack
// to twice what moves need, so after the first frame a fresh one takes over.
// That saves 4.5 KiB a connection.
func (c *socket) listen(use frameHandler, first bool) {
	for {
		kind, frame, err := c.ws.Reader(context.Background())
		if err != nil || !c.receive(kind, frame, use) {
			c.finish(use)
			return
		}
		if first {
			go c.listen(use, false)
			return
		}
	}
}

func (c *socket) finish(use frameHandler) {
	c.heartbeatMu.Lock()
	c.heartbeat.Stop()
	c.heartbeat = nil
	c.heartbeatMu.Unlock()
	_ = c.tcp.Close() // first, to free a blocked writer
	_ = c.ws.CloseNow()
	use.end()
	c.server.release(c)
}

// receive reads and handles one frame, and reports whether to read another.
func (c *socket) receive(kind websocket.MessageType, frame io.Reader, use frameHandler) bool {
	buffer := scratch.Get().(*[]byte)
	defer scratch.Put(buffer)
	data := (*buffer)[:protocol.MaxFrameBytes+1]
	n, err := io.ReadFull(frame, data)
	// ReadFull returns these two as they are, and the library wraps any EOF that is a fault.
	if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF { //nolint:errorlint
		return false
	}
	c.hear()
	c.answering.Wait()
	c.answering.Add(1)
	if n > protocol.MaxFrameBytes {
		c.reply("", protocol.Errorf(protocol.CodeTooLong, "a frame has at most %d bytes", protocol.MaxFrameBytes))
		c.Close(protocol.CloseTooBig)
		_, err := io.Copy(io.Discard, frame) // up to the peer's close frame, or closeWithin
		return err == nil
	}

	command, err := protocol.DecodeCommand(data[:n])
	if kind != websocket.MessageText {
		err = protocol.Errorf(protocol.CodeBadFrame, "a frame must be text, not binary")
	}
	if tooFast := spend(c.frames, 1, "frames"); tooFast != nil {
		c.reply(command.ID, tooFast)
		time.Sleep(floodPause)
	} else if err != nil {
		c.reply(command.ID, err)
	} else {
		use.handle(command)
	}
	return true
}

// reply answers the frame that is being handled. It does not block.
func (c *socket) reply(id protocol.ID, err error) {
	c.send(id, err)
	c.answering.Done()
}

func (c *socket) send(id protocol.ID, err error) {
	if err != nil {
		err = c.server.noteRefusal(err)
	}
	if frame := protocol.Reply(id, err); frame != nil {
		c.Send(frame)
	}
}

var errJoinFirst = protocol.Errorf(protocol.CodeNotJoined, "send join first")

// expectJoin closes the socket unless the timer is stopped in time.
func (c *socket) expectJoin() *time.Timer {
	within := c.server.Limits.JoinWithin
	return time.AfterFunc(within, func() {
		c.send("", protocol.Errorf(protocol.CodeNotJoined, "send join within %v of connecting", within))
		c.Close(protocol.CloseJoinTimeout)
	})
}

// answerJoin leaves the socket open after a mistake that can be mended.
func (c *socket) answerJoin(id protocol.ID, err error, joinTimer *time.Timer) {
	switch protocol.CodeOf(err) {
	case "":
		joinTimer.Stop()
		c.reply(id, nil)
	case protocol.CodeBadToken, protocol.CodeBadName, protocol.CodeTooLong:
		c.reply(id, err)
	default:
		c.turnAway(id, err)
		c.reply("", nil)
	}
}

// Dismiss implements [player.Socket].
func (c *socket) Dismiss(refusal error) {
	if refusal == nil {
		c.Close(protocol.CloseRestart)
	} else {
		c.turnAway("", refusal)
	}
}

func (c *socket) pong(id protocol.ID) {
	c.Send(protocol.Encode(protocol.Pong{Type: protocol.FramePong}))
	c.reply(id, nil)
}

// turnAway sends a refusal, and closes with the code that says whether to come back.
func (c *socket) turnAway(id protocol.ID, err error) {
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

// cut closes TCP, which ends every read and write. It may be called again.
func (c *socket) cut() { _ = c.tcp.Close() }

func (c *socket) write(frames [][]byte) bool {
	c.tcp.cork()
	var err error
	for i := 0; i < len(frames) && err == nil; i++ {
		err = c.ws.Write(context.Background(), websocket.MessageText, frames[i])
	}
	return c.tcp.uncork() == nil && err == nil
}

func (c *socket) closeSoon() { time.AfterFunc(closeWithin, c.cut) }

func (c *socket) close(code protocol.CloseCode) { _ = c.ws.Close(websocket.StatusCode(code), "") }
