package protocol_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tttd/protocol"
)

var frames = []struct {
	frame string
	code  protocol.Code
	id    protocol.ID
	cell  *int
}{
	{`{"type":"move","id":0,"cell":0,"extra":[1]}`, "", "0", new(0)},
	{`{"type":"move","game":1,"ply":20,"cell":8,"id":31}`, "", "31", new(8)},
	{`{"type":"move","cell":08}`, "bad_frame", "", nil},
	{`{"type":"move","id":"a\"b","cell":4.0}`, "", `"a\"b"`, new(4)},
	{`{"type":"move","id":null,"cell":4.5}`, "", "", nil},
	{`{"type":"move","cell":"4"}`, "", "", nil},
	{`{"type":"move","cell":1e99}`, "", "", nil},
	{`{"type":"move","game":"one","id":7}`, "bad_frame", "7", nil},
	{`{"type":"move","id":{}}`, "bad_frame", "", nil},
	{`{"type":"join","as":"referee","id":1}`, "bad_frame", "1", nil},
	{`{"type":"accept"}`, "bad_frame", "", nil},
	{`{"type":"call_bot","level":"god"}`, "bad_options", "", nil},
	{`{"type":"dance","id":2}`, "unknown_type", "2", nil},
	{`{"id":3}`, "bad_frame", "3", nil},
	{"{\"type\":\"chat\",\"text\":\"\xff\"}", "bad_frame", "", nil},
	{`[]`, "bad_frame", "", nil},
	{`null`, "bad_frame", "", nil},
	{`{"type":"move"`, "bad_frame", "", nil},
}

func TestDecodeCommand(t *testing.T) {
	for _, c := range frames {
		got, err := protocol.DecodeCommand([]byte(c.frame))
		if protocol.CodeOf(err) != c.code || got.ID != c.id || !reflect.DeepEqual(got.Cell, c.cell) {
			t.Errorf("%s: got %s, %v, want the code %q, id %q and cell %s", c.frame, protocol.Encode(got), err, c.code, c.id, protocol.Encode(c.cell))
		}
	}
}

func FuzzDecodeCommand(f *testing.F) {
	for _, c := range frames {
		f.Add([]byte(c.frame))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		command, err := protocol.DecodeCommand(frame)
		if reply := protocol.Reply(command.ID, err); reply != nil && !json.Valid(reply) {
			t.Errorf("%q is answered with %q", frame, reply)
		}
		// A space after the frame means nothing, but turns off the fast path for moves.
		if slow, slowErr := protocol.DecodeCommand(append(bytes.Clone(frame), ' ')); !reflect.DeepEqual(slow, command) || protocol.CodeOf(slowErr) != protocol.CodeOf(err) {
			t.Errorf("%q gave %+v, %v, and with a space %+v, %v", frame, command, err, slow, slowErr)
		}
		if protocol.CodeOf(err) == protocol.CodeUnavailable {
			t.Errorf("%q has an error with no code: %v", frame, err)
		}
		if err == nil {
			again, err := protocol.DecodeCommand(protocol.Encode(command))
			if string(protocol.Encode(again)) != string(protocol.Encode(command)) || err != nil {
				t.Errorf("%q gave %+v and then %+v, %v", frame, command, again, err)
			}
		}
	})
}

func TestAnUnexpectedErrorGivesNothingAway(t *testing.T) {
	reply := string(protocol.Reply("1", errors.New("open secret.db: disk full")))
	if strings.Contains(reply, "secret") || !strings.Contains(reply, `"code":"unavailable"`) {
		t.Errorf("got %s, want unavailable and no detail", reply)
	}
}

func Example() {
	frame, _ := protocol.DecodeFrame([]byte(`{"type":"state","game":1,"ply":2,"turn":"O","legal":[1,2,8]}`))
	if state, ok := frame.(*protocol.State); ok {
		fmt.Printf("%s\n", protocol.Encode(state.Move(state.Legal[0])))
	}
	// Output: {"type":"move","game":1,"ply":2,"cell":1}
}

func ExampleParseShortCode() {
	fmt.Println(protocol.ParseShortCode("kx7-qtm"))
	// Output: KX7QTM true
}

func TestOnlyAResetReadsOptions(t *testing.T) {
	for frame, want := range map[string]protocol.Code{
		`{"type":"reset","options":null}`:                          "",
		`{"type":"reset","options":{"clock":null}}`:                "",
		`{"type":"join","options":7}`:                              "",
		`{"type":"reset","options":7}`:                             protocol.CodeBadOptions,
		`{"type":"offer","kind":"RESET","options":{"rated":true}}`: protocol.CodeBadOptions,
	} {
		if _, err := protocol.DecodeCommand([]byte(frame)); protocol.CodeOf(err) != want {
			t.Errorf("%s: got %v, want %q", frame, err, want)
		}
	}
}
