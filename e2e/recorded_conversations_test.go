package e2e

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// Each directory of testdata was recorded from a release, and must hold for every later one.
var record = flag.Bool("record", false, "fill in conversations that have no answers yet, and make the data set if there is none")

func conversations() []string { return harness.Must(filepath.Glob("testdata/v*/*.conversation")) }

// converse plays a script whose first line has room options. "a > FRAME" is
// sent by socket a, and "a < FRAME" is what it then got, up to the reply. It
// returns the conversation as it went this time.
func converse(s harness.Server, path string, observe func(sent bool, frame []byte)) (lines []string) {
	script := strings.Split(strings.TrimSpace(string(harness.Must(os.ReadFile(path)))), "\n")
	code := harness.Decode[protocol.Invite](s.Request("POST", "/api/v1/rooms", script[0])).Room
	sockets, lines := map[string]*harness.Socket{}, script[:1:1]
	for _, line := range script[1:] {
		who, text, sends := strings.Cut(line, " > ")
		if !sends {
			continue
		}
		if sockets[who] == nil {
			sockets[who] = s.DialRoom(code)
		}
		observe(true, []byte(text))
		sockets[who].Send(text)
		// A reader may skip states, so of those before the reply only the last is certain.
		var others []string
		state := []string{}
		for kind := ""; kind != "ack" && kind != "error"; {
			data := sockets[who].Read()
			observe(false, data)
			kind = dig(harness.Decode[any](harness.Response{Body: string(data)}), "type").(string)
			if kind == "state" {
				state = []string{who + " < " + string(data)}
			} else if kind != "votes" && kind != "speaker" { // these come at a pace of their own
				others = append(others, who+" < "+string(data))
			}
		}
		lines = append(append(append(lines, line), state...), others...)
	}
	return lines
}

// varying has the keys whose values differ from run to run, or may be reworded.
var varying = map[string]bool{"room": true, "game_id": true, "message": true, "spectators": true, "due_ms": true}

// holds reports whether everything that was recorded is still there. More may have been added.
func holds(recorded, now any, varying map[string]bool) bool {
	switch recorded := recorded.(type) {
	case map[string]any:
		object, ok := now.(map[string]any)
		for key, value := range recorded {
			current, present := object[key]
			ok = ok && present && (varying[key] || holds(value, current, varying))
		}
		return ok
	case []any:
		list, ok := now.([]any)
		ok = ok && len(list) == len(recorded)
		for i := 0; ok && i < len(list); i++ {
			ok = holds(recorded[i], list[i], varying)
		}
		return ok
	}
	return reflect.DeepEqual(recorded, now)
}

// asPromisedNow applies the changelog to a recorded frame: a score is the pair's, and an earlier
// line of chat has its speaker's name of today. In one recording a seat changes hands with no
// pair_score.
func asPromisedNow(recorded any, path string) any {
	state, _ := recorded.(map[string]any)
	if state["pair_score"] != nil {
		state["score"] = state["pair_score"]
		delete(state, "pair_score")
	}
	if state["earlier"] == true {
		delete(state, "name")
	}
	if path == "testdata/v1/classic.conversation" {
		delete(state, "score")
	}
	return recorded
}

func TestRecordedConversationsStillGoTheSameWay(t *testing.T) {
	t.Parallel()
	if len(conversations()) == 0 {
		t.Error("found no recorded conversations")
	}
	for _, path := range conversations() {
		var now []string
		harness.OnFakeTime(t, func(s harness.Server) { now = converse(s, path, func(bool, []byte) {}) })
		if *record && !strings.Contains(string(harness.Must(os.ReadFile(path))), " < ") {
			harness.Server{TB: t}.OK(os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644))
		}
		for i, line := range strings.Split(strings.TrimSpace(string(harness.Must(os.ReadFile(path)))), "\n") {
			if _, recorded, got := strings.Cut(line, " < "); got {
				_, current, _ := strings.Cut(now[min(i, len(now)-1)], " < ")
				var was, is any
				if json.Unmarshal([]byte(recorded), &was) != nil || json.Unmarshal([]byte(current), &is) != nil || !holds(asPromisedNow(was, path), is, varying) {
					t.Fatalf("%s:%d\nwas %s\nis  %s", path, i+1, recorded, current)
				}
			}
		}
	}
}
