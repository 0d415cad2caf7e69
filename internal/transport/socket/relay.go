package socket

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"

	"tttd/protocol"
)

// A Relay is the [Handler] that connects a client's socket to a room on another node. It passes on
// whole frames and not bytes, so that this node can still close the socket with a close code.
type Relay struct {
	*Conn
	owner *websocket.Conn
	alive context.Context
}

// DialRelay opens a websocket to the node that owns a room. ctx bounds only the dialling. Once the
// relay has begun, it ends when alive does.
func DialRelay(ctx, alive context.Context, client *http.Client, url string, header http.Header) (*Relay, error) {
	owner, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client, HTTPHeader: header})
	return &Relay{owner: owner, alive: alive}, err
}

// Begin attaches the client's socket, and starts to pass on the owner's frames. Give it to
// [Set.Accept].
func (r *Relay) Begin(c *Conn) Handler {
	r.Conn = c
	go r.forwardFromOwner()
	return r
}

// statePrefix recognises a state frame, and relies on "type" being its first key. Decoding each
// frame for its type would cost a relay 26% more CPU a move.
var statePrefix = []byte(`{"type":"state"`)

func (r *Relay) forwardFromOwner() {
	defer context.AfterFunc(r.alive, r.End)()
	for {
		_, frame, err := r.owner.Read(context.Background())
		switch code := websocket.CloseStatus(err); {
		case err == nil && bytes.HasPrefix(frame, statePrefix):
			r.SendState(frame)
		case err == nil:
			r.Send(frame)
		case code > 0:
			r.Close(protocol.CloseCode(code))
			return
		default:
			r.Close(protocol.CloseRestart)
			return
		}
	}
}

// Handle passes a command on to the room's owner, which sends the reply. If the write fails,
// forwardFromOwner closes the socket.
func (r *Relay) Handle(c protocol.Command) {
	var frame bytes.Buffer
	encoder := json.NewEncoder(&frame)
	encoder.SetEscapeHTML(false) // or a frame could outgrow the limit on its way
	if encoder.Encode(c) == nil {
		_ = r.owner.Write(context.Background(), websocket.MessageText, frame.Bytes())
	}
	r.Reply("", nil)
}

// End implements [Handler].
func (r *Relay) End() { _ = r.owner.CloseNow() }
