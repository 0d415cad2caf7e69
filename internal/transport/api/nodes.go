package api

import (
	"context"
	"encoding/json"
	"net/http"

	"tttd/internal/transport/cluster"
	"tttd/internal/transport/socket"
	"tttd/protocol"
	"tttd/room"
)

// locate returns the means to reach the node that owns the request's room. If that is this server,
// it loads the room and returns nil.
func (s *Server) locate(r *request) (*cluster.Hop, error) {
	if s.Node == nil || s.Node.IsFromNode(r.Request) { // there is never a second hop
		return nil, s.Rooms.Load(r.ctx, r.code)
	}
	return s.Node.Locate(r.ctx, r.code)
}

// fromNode wraps a handler that only the cluster's nodes may call, and decodes its JSON body. The
// API's limit on a body's size does not apply.
func fromNode[T any](s *Server, handle func(*request, T) (any, error)) handler {
	return func(r *request) (any, error) {
		var body T
		if !s.Node.IsFromNode(r.Request) || json.NewDecoder(r.Body).Decode(&body) != nil {
			return nil, protocol.Errorf(protocol.CodeForbidden, "only a node of the cluster can do that")
		}
		return handle(r, body)
	}
}

// localPresence tells another node where some players are connected on this node.
func (s *Server) localPresence(_ *request, players []string) (any, error) {
	return s.People.WhereHere(players), nil
}

// takeOrder gives a room on this node an order (a change that the server itself asks for) that
// another node has passed on.
func (s *Server) takeOrder(r *request, order room.Order) (any, error) {
	return nil, s.Rooms.Order(r.ctx, r.code, order)
}

// relay connects the client's socket to the node that owns its room.
func (s *Server) relay(r *request, hop *cluster.Hop) (any, error) {
	ctx, cancel := context.WithTimeout(r.ctx, cluster.HopWithin)
	defer cancel()
	header := http.Header{cluster.ClientHeader: {r.address.String()}}
	relay, err := socket.DialRelay(ctx, hop.Alive, hop.Client.HTTP, hop.Client.URL+"/api/v1/rooms/"+r.code+"/ws", header)
	return rawAnswer(func(w http.ResponseWriter) error {
		err := s.socket(r, relay.Begin)(w)
		if relay.Conn == nil { // the client's own socket was refused
			relay.End()
		}
		return err
	}), err
}
