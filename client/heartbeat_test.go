package client

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"tttd/protocol"
)

func TestAServerIsAliveThoughControlFramesAreEaten(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OnPingReceived: func(context.Context, []byte) bool { return false }})
		for err == nil {
			var data []byte
			if _, data, err = ws.Read(r.Context()); err == nil {
				command, _ := protocol.DecodeCommand(data)
				err = ws.Write(r.Context(), websocket.MessageText, protocol.Reply(command.ID, nil))
			}
		}
	}))
	defer server.Close()
	conn, err := Client{URL: server.URL}.Join(t.Context(), "KX7QTM", JoinOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if !conn.serverAnswers() {
		t.Error("a server that answers the protocol's ping was taken for dead")
	}
}
