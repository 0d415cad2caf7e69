// Command minimal is the smallest server that can be made from package room. Run it, open its
// address, and open the room's link in a second tab to play.
package main

import (
	"context"
	_ "embed"
	"flag"
	"log"
	"net"
	"net/http"

	"github.com/coder/websocket"

	"tttd/protocol"
	"tttd/room"
)

//go:embed index.html
var page []byte

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("open http://%s", listener.Addr())
	log.Fatal(http.Serve(listener, routes(room.NewRegistry(room.Config{}))))
}

// routes serves a new room at /, the page at /CODE, and the room's websocket at /CODE/ws.
func routes(rooms *room.Registry) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		code, err := rooms.Create(r.Context(), room.Setup{})
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		http.Redirect(w, r, "/"+code, http.StatusSeeOther)
	})
	mux.HandleFunc("GET /{code}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	mux.HandleFunc("GET /{code}/ws", func(w http.ResponseWriter, r *http.Request) { play(rooms, w, r) })
	return mux
}

// play seats a visitor, or lets them watch, and hands their commands to the room's goroutine.
func play(rooms *room.Registry, w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()

	out := peer{frames: make(chan []byte, 64), hangUp: hangUp}
	session, err := rooms.Join(ctx, r.PathValue("code"), room.Guest{Token: r.FormValue("token"), Peer: out})
	if err != nil {
		conn.Close(websocket.StatusPolicyViolation, protocol.AsError(err).Message)
		return
	}
	defer session.Leave()
	go out.writeTo(ctx, conn)

	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return
		}
		command, err := protocol.DecodeCommand(data)
		reply := func(err error) { out.Send(protocol.Reply(command.ID, err)) }
		if err != nil {
			reply(err)
			continue
		}
		session.Do(command, reply)
	}
}

// A peer is the [room.Peer] of one connection. It queues frames for writeTo, because a room must
// never wait for a socket.
type peer struct {
	frames chan []byte
	hangUp func()
}

func (p peer) SendState(frame []byte)   { p.Send(frame) }
func (p peer) Close(protocol.CloseCode) { p.hangUp() }

func (p peer) Send(frame []byte) {
	select {
	case p.frames <- frame:
	default:
		p.hangUp() // the reader is too slow
	}
}

// writeTo writes the queued frames to the socket, until a write fails or the context ends.
func (p peer) writeTo(ctx context.Context, conn *websocket.Conn) {
	defer p.hangUp()
	for {
		select {
		case frame := <-p.frames:
			// The reply to a successful command with no id is nil, and is skipped.
			if frame != nil && conn.Write(ctx, websocket.MessageText, frame) != nil {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}
