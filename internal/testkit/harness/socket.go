package harness

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"tttd/client"
	"tttd/protocol"
)

// A Socket is a WebSocket that sends and reads frames as they are, with no client in between. It is
// closed when the test ends.
type Socket struct {
	Server
	WS *websocket.Conn
	// TCP is the connection under WS, for a test that cuts or stalls it.
	TCP net.Conn
}

// A Frame is a JSON frame, decoded without a schema.
type Frame map[string]any

// Dial opens a WebSocket at a path.
func (s Server) Dial(path string) *Socket {
	s.Helper()
	r := &Socket{Server: s}
	transport := &http.Transport{DialContext: func(ctx context.Context, network, addr string) (_ net.Conn, err error) {
		r.TCP, err = s.DialTCP(ctx, network, addr)
		return r.TCP, err
	}}
	var err error
	r.WS, _, err = websocket.Dial(Context(s.TB), s.URL+path, &websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
	s.OK(err)
	r.WS.SetReadLimit(-1)
	s.Cleanup(func() { r.WS.CloseNow() })
	return r
}

// DialRoom opens a room's socket, and does not join.
func (s Server) DialRoom(code string) *Socket { return s.Dial("/api/v1/rooms/" + code + "/ws") }

// DialAndJoin opens a room's socket, joins, and reads up to the ack. Any fields are added to the
// join command as JSON text, so they begin with a comma.
func (s Server) DialAndJoin(code, fields string) *Socket {
	s.Helper()
	r := s.DialRoom(code)
	r.Send(`{"type":"join","id":"join"` + fields + `}`)
	r.Until("ack")
	return r
}

// DialPersonal opens and joins a player's personal socket, which sends [protocol.Me] frames.
func (s Server) DialPersonal(who client.Client) *Socket {
	socket := s.Dial("/api/v1/me/ws")
	socket.Send(`{"type":"join","token":"` + who.Token + `"}`)
	return socket
}

// DialScreen opens the socket that the browser's pages use, and subscribes to the live data of one
// screen, such as the lobby.
func (s Server) DialScreen(name, query, token string) *Socket {
	r := s.Dial("/api/screens")
	r.Send(string(protocol.Encode(map[string]string{"type": "follow", "screen": name, "query": query, "token": token})))
	return r
}

// Send writes a text frame.
func (r *Socket) Send(text string) {
	r.Helper()
	r.OK(r.WS.Write(Context(r.TB), websocket.MessageText, []byte(text)))
}

// Read returns the next frame's bytes. It ends the test after 45 seconds, which is less than the
// minute between the hub's sweeps, as a sweep would hide a missing event.
func (r *Socket) Read() []byte {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), 45*time.Second)
	defer cancel()
	_, data, err := r.WS.Read(ctx)
	r.OK(err)
	return data
}

// Next reads and decodes the next frame.
func (r *Socket) Next() (f Frame) {
	r.Helper()
	r.OK(json.Unmarshal(r.Read(), &f))
	return f
}

// Until reads until a frame of the given type comes, and returns that frame.
func (r *Socket) Until(kind string) Frame {
	r.Helper()
	for {
		if f := r.Next(); f["type"] == kind {
			return f
		}
	}
}

// ClosedWith reads until the socket closes, and returns the close code, or -1 if there was none.
func (r *Socket) ClosedWith() protocol.CloseCode {
	r.Helper()
	ctx := Context(r.TB)
	for {
		if _, _, err := r.WS.Read(ctx); err != nil {
			r.OK(ctx.Err())
			return protocol.CloseCode(websocket.CloseStatus(err))
		}
	}
}

// Follow reads frames of the public protocol until one is a T that wanted accepts.
func Follow[T any](r *Socket, wanted func(*T) bool) {
	r.Helper()
	for {
		if frame, ok := Must(protocol.DecodeFrame(r.Read())).(*T); ok && wanted(frame) {
			return
		}
	}
}

// FollowScreen reads a socket from [Server.DialScreen] until a frame decodes as a T that wanted
// accepts.
func FollowScreen[T any](r *Socket, wanted func(T) bool) {
	r.Helper()
	for {
		var frame T
		if json.Unmarshal(r.Read(), &frame) == nil && wanted(frame) {
			return
		}
	}
}
