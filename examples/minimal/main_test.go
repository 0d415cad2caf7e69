package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"tttd/room"
)

func TestTwoSocketsPlayAGameWhileAThirdWatches(t *testing.T) {
	rooms := room.NewRegistry(room.Config{})
	defer rooms.Close()
	site := httptest.NewServer(routes(rooms))
	defer site.Close()
	created, err := http.Get(site.URL)
	if err != nil {
		t.Fatal(err)
	}
	created.Body.Close()

	expect := func(conn *websocket.Conn, wanted string) {
		t.Helper()
		for frame := []byte{}; !strings.Contains(string(frame), wanted); {
			if _, frame, err = conn.Read(t.Context()); err != nil {
				t.Fatalf("waiting for %s: %v", wanted, err)
			}
		}
	}
	join := func(marks string) *websocket.Conn {
		conn, _, err := websocket.Dial(t.Context(), created.Request.URL.String()+"/ws", nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { conn.CloseNow() })
		expect(conn, `"marks":`+marks)
		return conn
	}
	send := func(conn *websocket.Conn, command, answer string) {
		t.Helper()
		conn.Write(t.Context(), websocket.MessageText, []byte(command))
		expect(conn, answer)
	}
	players := []*websocket.Conn{join(`["O"]`), join(`["X"]`)}
	spectator := join(`[]`)

	send(players[1], `{"type":"move","cell":0}`, "not_your_turn")
	send(players[0], `nonsense`, `"error"`)
	for ply, cell := range []int{0, 3, 1, 4, 2} {
		send(players[ply%2], fmt.Sprintf(`{"type":"move","cell":%d,"id":1}`, cell), `"ack"`)
	}
	expect(spectator, `"board":"OOOXX...."`)
	send(players[1], `{"type":"reset"}`, `"board":"........."`)
}

func TestTheExampleStaysSmall(t *testing.T) {
	program, _ := os.ReadFile("main.go")
	if lines := bytes.Count(program, []byte("\n")) + bytes.Count(page, []byte("\n")); lines > 150 || len(program) == 0 {
		t.Errorf("the program and its page have %d lines, want at most 150", lines)
	}
}
