package server

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"

	"github.com/coder/websocket"

	"tttd/internal/cluster"
	"tttd/protocol"
	"tttd/room"
)

// locate returns the way to a room's owner, or nil once the room is in memory here.
func (s *Server) locate(r *http.Request, code string) (*cluster.Hop, error) {
	if s.Node == nil || s.Node.IsFromNode(r) { // there is never a second hop
		return nil, s.Rooms.Load(r.Context(), code)
	}
	return s.Node.Locate(r.Context(), code)
}

var errNotNode = protocol.Errorf(protocol.CodeForbidden, "only a node of the cluster can do that")

func (s *Server) whereForNode(w http.ResponseWriter, r *http.Request) error {
	if !s.Node.IsFromNode(r) {
		return errNotNode
	}
	var players []string // an arena's may be more than a request body of the API can hold
	if err := json.NewDecoder(r.Body).Decode(&players); err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, s.People.WhereHere(players))
}

func (s *Server) orderFromNode(w http.ResponseWriter, r *http.Request) error {
	if !s.Node.IsFromNode(r) {
		return errNotNode
	}
	order, err := readJSON[room.Order](w, r, protocol.CodeBadRequest)
	if err != nil {
		return err
	}
	return writeDone(w, s.Rooms.Order(r.Context(), r.PathValue("code"), order))
}

// A relay joins a socket to a room on another node. It
// passes on whole frames, so that this node can still close with a code.
type relay struct {
	*socket
	owner *websocket.Conn
	alive context.Context
}

func (s *Server) dialOwner(r *http.Request, hop *cluster.Hop, code string) (*relay, error) {
	ctx, cancel := context.WithTimeout(r.Context(), cluster.HopWithin)
	defer cancel()
	owner, _, err := websocket.Dial(ctx, hop.Client.URL+"/api/v1/rooms/"+code+"/ws", &websocket.DialOptions{
		HTTPClient: hop.Client.HTTP, HTTPHeader: http.Header{cluster.ClientHeader: {s.clientAddress(r).String()}},
	})
	return &relay{owner: owner, alive: hop.Alive}, err
}

func (r *relay) begin(c *socket) frameHandler {
	r.socket = c
	go r.carryBack()
	return r
}

// statePrefix relies on the order of a state's keys. Decoding each frame for its type costs a relay 26% more CPU a move.
var statePrefix = []byte(`{"type":"state"`)

func (r *relay) carryBack() {
	defer context.AfterFunc(r.alive, r.end)()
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

// handle leaves the answer to the owner. If the write fails, carryBack closes the socket.
func (r *relay) handle(c protocol.Command) {
	var frame bytes.Buffer
	encoder := json.NewEncoder(&frame)
	encoder.SetEscapeHTML(false) // or a frame could outgrow the limit on its way
	if encoder.Encode(c) == nil {
		_ = r.owner.Write(context.Background(), websocket.MessageText, frame.Bytes())
	}
	r.reply("", nil)
}

func (r *relay) end() { _ = r.owner.CloseNow() }
