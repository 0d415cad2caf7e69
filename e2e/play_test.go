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
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAGameFromInviteToRecord(t *testing.T) {
	for name, adjust := range map[string]func(*app.Config){"on disk": func(*app.Config) {}, "ephemeral": func(c *app.Config) { c.DataDir = "" }} {
		t.Run(name, func(t *testing.T) {
			harness.OnFakeTime(t, func(s harness.Server) {
				invite := harness.Decode[protocol.Invite](s.Request("POST", "/api/v1/rooms", ""))
				harness.Equal(s, invite.URL, s.URL+"/r/"+invite.Room)
				ana, bo := s.JoinPair(invite.Room)
				viewer := s.Watch(invite.Room)
				record := func(id string) protocol.Game { return harness.Decode[protocol.Game](s.Get("/api/v1/games/" + id)) }

				s.Play(ana, bo, 0, 3, 1)
				won := ana.State().GameID
				harness.Equal(s, fmt.Sprint(record(won).Moves, record(won).Result, record(won).EndedAt), "[0 3 1] <nil> <nil>")
				s.Play(bo, ana, 4, 2)
				harness.Equal(s, s.Wait(viewer, harness.GameOver).Result.Winner, protocol.O)
				s.Do(bo, protocol.CommandReset)
				s.Play(bo, ana, 8)
				cut := bo.State().GameID
				s.Do(ana, protocol.CommandReset)

				harness.Equal(s, fmt.Sprintf("%v %s", record(won).Moves, protocol.Encode(record(won).Result)), `[0 3 1 4 2] {"winner":"O","reason":"line","line":[0,1,2]}`)
				if game := record(cut); game.Result != nil || game.EndedAt == nil || game.First != protocol.X {
					s.Errorf("got %s, want a game that X opened, with an end and no result", protocol.Encode(game))
				}
				harness.Equal(s, harness.Decode[protocol.Positions](s.Get("/api/v1/games/" + won + "/positions")).Positions[2].Board, "O..X.....")
				page := harness.Decode[protocol.GameList](s.Get("/api/v1/rooms/" + invite.Room + "/games?limit=2"))
				harness.Equal(s, page.Games[1].GameID, cut)
				harness.Equal(s, harness.Decode[protocol.GameList](s.Get("/api/v1/rooms/" + invite.Room + "/games?after=" + page.Next)).Games[0].GameID, won)
				harness.Equal(s, s.Metric("tttd_moves_total"), 6)
				harness.Equal(s, s.Metric("tttd_move_seconds_count"), 6)
				if commits := s.Metric("tttd_commit_seconds_count"); commits <= 6 {
					s.Errorf("%v commits were counted, want more than the 6 moves", commits)
				}
			}, adjust)
		})
	}
}

func TestEveryoneGetsTheSameBytesAndNobodyAnothersToken(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code, token := s.CreateRoom(protocol.Options{}), protocol.NewToken()
		sockets := []*harness.Socket{s.DialAndJoin(code, `,"token":"`+token+`"`), s.DialAndJoin(code, ""), s.DialAndJoin(code, "")}
		sockets[0].Send(`{"type":"move","cell":4}`)
		var seen []string
		for _, r := range sockets {
			data := r.Read()
			for ; !bytes.Contains(data, []byte(`"ply":1`)); data = r.Read() {
				harness.NotContains(s, string(data), token)
			}
			seen = append(seen, string(data))
		}
		harness.Equal(s, len(slices.Compact(seen)), 1)
	})
}

func TestATokenGetsItsSeatBackWhileItsOldSocketHangs(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code, ana := s.CreateRoom(protocol.Options{}), s.NewClient("Ana")
		hanging := s.DialAndJoin(code, `,"token":"`+ana.Token+`"`)
		bo := s.Join(s.NewClient("Bo"), code)
		back := s.Join(ana, code)
		harness.Equal(s, fmt.Sprint(back.Welcome().Marks), "[O]")

		hanging.TCP.Close()
		s.WaitForConnections(2)
		s.Play(back, bo, 4, 0)
		if state := bo.State(); !state.Seats.O.Online || state.Spectators != 0 {
			s.Errorf("got %s, want O online and no spectators", protocol.Encode(state))
		}
		back.Close()
		s.Wait(bo, func(s protocol.State) bool { return !s.Seats.O.Online })
	})
}

func TestExactlyTwoOfFortyAreSeated(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{})
		conns := make([]*client.Conn, 40)
		var joining sync.WaitGroup
		for i := range conns {
			joining.Go(func() { conns[i] = s.Join(s.NewClient(""), code) })
		}
		joining.Wait()
		var marks []protocol.Mark
		for _, conn := range conns {
			marks = append(marks, conn.Welcome().Marks...)
			s.Wait(conn, func(s protocol.State) bool { return s.Spectators == 38 })
		}
		slices.Sort(marks)
		harness.Equal(s, fmt.Sprint(marks), "[O X]")
	})
}

func TestNoOlderPositionFollowsAnAck(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		r := s.DialAndJoin(s.CreateRoom(protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentLocal}), "")
		const moves = 56 // four rows of alternating marks make no line
		for i := range moves {
			r.Send(fmt.Sprintf(`{"type":"move","id":%d,"cell":%d}`, i+1, i))
		}
		for shown, acked := 0.0, 0.0; acked < moves; {
			switch f := r.Next(); f["type"] {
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
	}, harness.NoRateLimits)
}

func TestEveryRefusalReachesItsSenderAndKeepsTheSocket(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{})
		r := s.DialRoom(code)
		refuses := func(code, fields string) {
			s.Helper()
			r.Send(`{"id":7,` + fields + `}`)
			f := r.Until("error")
			harness.Equal(s, fmt.Sprint(f["id"], " ", f["code"]), "7 "+code)
		}
		refuses("unknown_type", `"type":"dance"`)
		refuses("not_joined", `"type":"move","cell":0`)
		refuses("bad_token", `"type":"join","token":"short"`)
		refuses("bad_name", `"type":"join","name":"\u2800"`)
		refuses("too_long", `"type":"join","name":"`+strings.Repeat("a", 25)+`"`)
		r.Send(`{"type":"join"}`)
		refuses("bad_frame", `"type":"join"`)
		refuses("not_started", `"type":"move","cell":0`)
		bo := s.Join(s.NewClient("Bo"), code)
		for _, cell := range []string{`null`, `"4"`, `1.5`, `-1`, `9`, `[4]`} {
			refuses("bad_cell", `"type":"move","cell":`+cell)
		}
		refuses("bad_frame", `"type":"move","cell":0,"ply":"first"`)
		r.Send(`not json`)
		harness.Equal(s, r.Until("error")["code"], "bad_frame")
		s.OK(r.WS.Write(s.Context(), websocket.MessageBinary, []byte(`{"type":"move","cell":0}`)))
		harness.Equal(s, r.Until("error")["code"], "bad_frame")

		r.Send(`{"type":"ping"}`)
		r.Until("pong")
		harness.Equal(s, bo.State().Seq, 2)
		harness.Equal(s, s.Metric(`tttd_refusals_total{code="bad_cell"}`), 6)
	})
}

func TestAnUnknownRoomIsExplainedOverTheSocket(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		r := s.DialRoom("BBBBBB")
		harness.Equal(s, r.Next()["code"], "room_not_found")
		harness.Equal(s, r.ClosedWith(), protocol.CloseNotFound)
		_, err := s.NewClient("").Play(harness.Context(s), "nonsense", harness.FirstLegal)
		harness.Equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	})
}
