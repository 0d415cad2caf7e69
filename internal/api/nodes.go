package api

import (
	"context"
	"encoding/json"
	"net/http"

	"tttd/internal/cluster"
	"tttd/internal/socket"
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

func (s *Server) dialOwner(r *http.Request, hop *cluster.Hop, code string) (*socket.Relay, error) {
	ctx, cancel := context.WithTimeout(r.Context(), cluster.HopWithin)
	defer cancel()
	header := http.Header{cluster.ClientHeader: {s.clientAddress(r).String()}}
	return socket.DialRelay(ctx, hop.Alive, hop.Client.HTTP, hop.Client.URL+"/api/v1/rooms/"+code+"/ws", header)
}
