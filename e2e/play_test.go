package e2e

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

func TestAGameFromInviteToRecord(t *testing.T) {
	for name, adjust := range map[string]func(*app.Config){"on disk": func(*app.Config) {}, "ephemeral": func(c *app.Config) { c.DataDir = "" }} {
		t.Run(name, func(t *testing.T) {
			onBed(t, func(s site) {
				invite := decode[protocol.Invite](s.request("POST", "/api/v1/rooms", ""))
				equal(s, invite.URL, s.url+"/r/"+invite.Room)
				ana, bo := s.pair(invite.Room)
				viewer := s.watch(invite.Room)
				record := func(id string) protocol.Game { return decode[protocol.Game](s.get("/api/v1/games/" + id)) }

				s.play(ana, bo, 0, 3, 1)
				won := ana.State().GameID
				equal(s, fmt.Sprint(record(won).Moves, record(won).Result, record(won).EndedAt), "[0 3 1] <nil> <nil>")
				s.play(bo, ana, 4, 2)
				equal(s, s.wait(viewer, finished).Result.Winner, protocol.O)
				s.do(bo, protocol.CommandReset)
				s.play(bo, ana, 8)
				cut := bo.State().GameID
				s.do(ana, protocol.CommandReset)

				equal(s, fmt.Sprintf("%v %s", record(won).Moves, protocol.Encode(record(won).Result)), `[0 3 1 4 2] {"winner":"O","reason":"line","line":[0,1,2]}`)
				if game := record(cut); game.Result != nil || game.EndedAt == nil || game.First != protocol.X {
					s.Errorf("got %s, want a game that X opened, with an end and no result", protocol.Encode(game))
				}
				equal(s, decode[protocol.Positions](s.get("/api/v1/games/" + won + "/positions")).Positions[2].Board, "O..X.....")
				page := decode[protocol.GameList](s.get("/api/v1/rooms/" + invite.Room + "/games?limit=2"))
				equal(s, page.Games[1].GameID, cut)
				equal(s, decode[protocol.GameList](s.get("/api/v1/rooms/" + invite.Room + "/games?after=" + page.Next)).Games[0].GameID, won)
				equal(s, s.metric("tttd_moves_total"), 6)
				equal(s, s.metric("tttd_move_seconds_count"), 6)
				if commits := s.metric("tttd_commit_seconds_count"); commits <= 6 {
					s.Errorf("%v commits were counted, want more than the 6 moves", commits)
				}
			}, adjust)
		})
	}
}

func TestEveryoneGetsTheSameBytesAndNobodyAnothersToken(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code, token := s.room(protocol.Options{}), protocol.NewToken()
		sockets := []*rawSocket{s.dialAndJoin(code, `,"token":"`+token+`"`), s.dialAndJoin(code, ""), s.dialAndJoin(code, "")}
		sockets[0].send(`{"type":"move","cell":4}`)
		var seen []string
		for _, r := range sockets {
			data := r.read()
			for ; !bytes.Contains(data, []byte(`"ply":1`)); data = r.read() {
				lacks(s, string(data), token)
			}
			seen = append(seen, string(data))
		}
		equal(s, len(slices.Compact(seen)), 1)
	})
}

func TestATokenGetsItsSeatBackWhileItsOldSocketHangs(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code, ana := s.room(protocol.Options{}), s.person("Ana")
		hanging := s.dialAndJoin(code, `,"token":"`+ana.Token+`"`)
		bo := s.join(s.person("Bo"), code)
		back := s.join(ana, code)
		equal(s, fmt.Sprint(back.Welcome().Marks), "[O]")

		hanging.tcp.Close()
		s.untilConnections(2)
		s.play(back, bo, 4, 0)
		if state := bo.State(); !state.Seats.O.Online || state.Spectators != 0 {
			s.Errorf("got %s, want O online and no spectators", protocol.Encode(state))
		}
		back.Close()
		s.wait(bo, func(s protocol.State) bool { return !s.Seats.O.Online })
	})
}

func TestExactlyTwoOfFortyAreSeated(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{})
		conns := make([]*client.Conn, 40)
		var joining sync.WaitGroup
		for i := range conns {
			joining.Go(func() { conns[i] = s.join(s.person(""), code) })
		}
		joining.Wait()
		var marks []protocol.Mark
		for _, conn := range conns {
			marks = append(marks, conn.Welcome().Marks...)
			s.wait(conn, func(s protocol.State) bool { return s.Spectators == 38 })
		}
		slices.Sort(marks)
		equal(s, fmt.Sprint(marks), "[O X]")
	})
}

func TestNoOlderPositionFollowsAnAck(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		r := s.dialAndJoin(s.room(protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentLocal}), "")
		const moves = 56 // four rows of alternating marks make no line
		for i := range moves {
			r.send(fmt.Sprintf(`{"type":"move","id":%d,"cell":%d}`, i+1, i))
		}
		for shown, acked := 0.0, 0.0; acked < moves; {
			switch f := r.next(); f["type"] {
			case "state":
				if f["ply"].(float64) < max(shown, acked) {
					s.Errorf("a state has ply %v, after ply %v was shown and move %v acked", f["ply"], shown, acked)
				}
				shown = f["ply"].(float64)
			case "ack":
				acked++
				if f["id"] != acked || shown < acked {
					s.Errorf("got ack %v at ply %v, want ack %v after its state", f["id"], shown, acked)
				}
			default:
				s.Fatal(f)
			}
		}
	}, noRateLimits)
}

func TestEveryRefusalReachesItsSenderAndKeepsTheSocket(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{})
		r := s.dial(code)
		refuses := func(code, fields string) {
			s.Helper()
			r.send(`{"id":7,` + fields + `}`)
			f := r.until("error")
			equal(s, fmt.Sprint(f["id"], " ", f["code"]), "7 "+code)
		}
		refuses("unknown_type", `"type":"dance"`)
		refuses("not_joined", `"type":"move","cell":0`)
		refuses("bad_token", `"type":"join","token":"short"`)
		refuses("bad_name", `"type":"join","name":"\u2800"`)
		refuses("too_long", `"type":"join","name":"`+strings.Repeat("a", 25)+`"`)
		r.send(`{"type":"join"}`)
		refuses("bad_frame", `"type":"join"`)
		refuses("not_started", `"type":"move","cell":0`)
		bo := s.join(s.person("Bo"), code)
		for _, cell := range []string{`null`, `"4"`, `1.5`, `-1`, `9`, `[4]`} {
			refuses("bad_cell", `"type":"move","cell":`+cell)
		}
		refuses("bad_frame", `"type":"move","cell":0,"ply":"first"`)
		r.send(`not json`)
		equal(s, r.until("error")["code"], "bad_frame")
		s.ok(r.ws.Write(s.Context(), websocket.MessageBinary, []byte(`{"type":"move","cell":0}`)))
		equal(s, r.until("error")["code"], "bad_frame")

		r.send(`{"type":"ping"}`)
		r.until("pong")
		equal(s, bo.State().Seq, 2)
		equal(s, s.metric(`tttd_refusals_total{code="bad_cell"}`), 6)
	})
}

func TestAnUnknownRoomIsExplainedOverTheSocket(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		r := s.dial("BBBBBB")
		equal(s, r.next()["code"], "room_not_found")
		equal(s, r.closedWith(), protocol.CloseNotFound)
		_, err := s.person("").Play(patient(s), "nonsense", firstLegal)
		equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	})
}
