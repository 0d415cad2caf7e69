package socket

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"tttd/internal/transport/limit"
	"tttd/protocol"
)

type buggy struct{ ended chan struct{} }

func (buggy) Handle(protocol.Command) { panic("a bug in a command") }

func (b buggy) End() {
	close(b.ended)
	panic("a bug in clearing up")
}

func TestAPanicClosesOnlyItsSocket(t *testing.T) {
	var log bytes.Buffer
	logger, handler := slog.New(slog.NewTextHandler(&log, nil)), buggy{make(chan struct{})}
	set := &Set{Limits: limit.NewAddresses(limit.Default(), logger), NoteRefusal: protocol.AsError, Logger: logger}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		set.Accept(w, r, netip.Addr{}, nil, func(*Conn) Handler { return handler })
	}))
	defer server.Close()
	ws, _, err := websocket.Dial(t.Context(), server.URL, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer ws.CloseNow()
	ws.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`))
	<-handler.ended
	if set.Close(); set.Len() != 0 || strings.Count(log.String(), "panic: a bug") != 2 {
		t.Errorf("%d sockets are open, and the log has:\n%s", set.Len(), &log)
	}
}
