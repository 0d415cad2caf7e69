package e2e

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/server"
	"tttd/protocol"
)

// only allows n events, and none after that in the time that a test takes.
func only(n int) server.Rate { return server.Rate{PerSecond: 0.001, Burst: n} }

func TestAFrameOverTheLimitCloses(t *testing.T) {
	s := startApp(t)
	for _, size := range []int{protocol.MaxFrameBytes + 1, 1 << 20} {
		r := s.dialAndJoin(s.room(protocol.Options{}), "")
		ping := `{"type":"ping"}`
		r.send(ping + strings.Repeat(" ", protocol.MaxFrameBytes-len(ping)))
		r.until("pong")
		r.send(ping + strings.Repeat(" ", size-len(ping)))
		equal(t, r.until("error")["code"], "too_long")
		equal(t, r.closedWith(), protocol.CloseTooBig)
	}
}

func TestSilenceTimesOut(t *testing.T) {
	s := startApp(t, func(c *app.Config) { c.Limits.JoinWithin, c.Limits.RequestWithin = 50*time.Millisecond, time.Second })
	equal(t, s.dial(s.room(protocol.Options{})).closedWith(), protocol.CloseJoinTimeout)
	for _, unfinished := range []string{"GET / HTTP/1.1\r\nHo", "POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"} {
		conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
		conn.SetDeadline(time.Now().Add(patience))
		io.WriteString(conn, unfinished)
		_, err := io.ReadAll(conn)
		s.ok(err)
		conn.Close()
	}
}

func TestAFloodIsRefusedFrameByFrame(t *testing.T) {
	s := startApp(t, func(c *app.Config) { c.Limits.Frames, c.Limits.Chat = only(20), only(2) })
	code := s.room(protocol.Options{})
	ana, bo := s.pair(code)
	flooder := s.dialAndJoin(code, "")
	for i := range 100 {
		flooder.send(fmt.Sprintf(`{"type":"%s","text":"hi","id":%d}`, map[bool]string{true: "chat", false: "ping"}[i < 5], i))
	}
	s.play(ana, bo, 4, 0)

	for i := 0; i < 100; {
		if f := flooder.next(); f["id"] != nil {
			refused := i >= 2 && i < 5 || i >= 19
			equal(t, f["id"], any(float64(i)))
			equal(t, f["code"] == "rate_limited" && f["retry_ms"].(float64) > 0, refused)
			i++
		}
	}
}

func TestAWholeSchoolSharesOneAddress(t *testing.T) {
	s := startApp(t)
	for range 100 {
		ana, bo := s.pair(s.room(protocol.Options{}))
		s.play(ana, bo, 4)
	}
	equal(t, s.metric("tttd_connections"), 200)
}

func TestAnAddressMakesOnlySoManyRooms(t *testing.T) {
	s := startApp(t, func(c *app.Config) { c.Limits.NewRooms = only(1) })
	s.room(protocol.Options{})
	refused := s.request("POST", "/api/v1/rooms", "")
	equal(t, refused.outcome(), "429 rate_limited")
	matches(t, refused.header.Get("Retry-After"), `^\d+$`)
}

func TestLimitsOnConnections(t *testing.T) {
	for name, c := range map[string]struct {
		adjust func(*app.Config)
		code   protocol.Code
	}{
		"server":  {func(c *app.Config) { c.Limits.Connections = 2 }, protocol.CodeFull},
		"room":    {func(c *app.Config) { c.MaxSpectators = 2 }, protocol.CodeFull},
		"address": {func(c *app.Config) { c.Limits.AddressConnections = 2 }, protocol.CodeRateLimited},
	} {
		t.Run(name, func(t *testing.T) {
			s := startApp(t, c.adjust)
			code := s.room(protocol.Options{})
			first, _ := s.watch(code), s.watch(code)
			_, err := s.person("").Join(patient(t), code, client.JoinOptions{Watch: true})
			equal(t, protocol.CodeOf(err), c.code)
			first.Close()
			s.untilConnections(1)
			s.watch(code)
		})
	}
}

func quickHeartbeat(c *app.Config) {
	c.Limits.PingEvery, c.Limits.PongWithin = 100*time.Millisecond, 2*time.Second
}

func TestTheDefaultHeartbeatFitsThePromise(t *testing.T) {
	limits := server.DefaultLimits()
	if longest := limits.PingEvery + limits.PongWithin; longest >= 30*time.Second {
		t.Errorf("a silent peer is dropped after %v, want under 30s", longest)
	}
}

func TestADeadOrStalledPeerIsDroppedAndAQuietOneKept(t *testing.T) {
	s := startApp(t, quickHeartbeat)
	code := s.room(protocol.Options{})
	quiet := s.join(s.person("Ana"), code)
	s.dialAndJoin(code, "") // it never reads again, so it answers no ping

	stalled := s.dialAndJoin(code, "")
	stalled.tcp.Write([]byte{0x81, 0xFE, 0x08, 0x00, 0, 0, 0, 0, '{'}) // one byte of 2,048
	stalled.tcp.SetDeadline(time.Now().Add(patience))
	_, err := io.ReadAll(stalled.tcp)
	s.ok(err)

	s.untilConnections(1)
	s.wait(quiet, func(s protocol.State) bool { return s.Seats.X != nil && !s.Seats.X.Online })
	s.do(quiet, protocol.CommandPing)
}

// A room that waited for the spectator would have to hang, or to drop them early.
func TestASpectatorThatNeverReadsDelaysNobodyAndIsDropped(t *testing.T) {
	t.Parallel()
	s := startApp(t, noRateLimits, func(c *app.Config) { c.Limits.PingEvery = time.Hour })
	code := s.room(protocol.Options{})
	ana, bo := s.pair(code)
	stalled := s.dialAndJoin(code, "")
	line := protocol.Command{Type: protocol.CommandChat, Text: strings.Repeat("🎉", protocol.MaxChatChars)}
	say := func(bytes int) (lines int) {
		const envelope = 150
		lines = bytes / (len(line.Text) + envelope)
		for range lines {
			s.ok(ana.Do(patient(t), line))
		}
		return lines
	}

	lines := say(250 << 10) // more than the kernel holds, and less than an outbox does
	s.play(ana, bo, 0, 3, 1, 4, 2)
	s.wait(bo, finished)
	equal(t, s.metric("tttd_connections"), 3)
	for range lines {
		stalled.until("chat")
	}

	// The kernel's buffers grow, so how much it takes varies.
	const step, enough = 64 << 10, 8 << 20
	for said := 0; said < enough && s.metric("tttd_connections") == 3; said += step {
		say(step)
	}
	s.untilConnections(2)
}

func TestRoomsAndGoroutinesReturnToTheirBaseline(t *testing.T) {
	s := startApp(t)
	baseline := s.metric("go_goroutines")
	for i := range 60 {
		if code := s.room(protocol.Options{}); i%2 == 0 {
			s.watch(code).Close()
		}
	}
	if rooms := s.metric("tttd_rooms"); rooms > 30 {
		t.Errorf("%v rooms are in memory, want no more than the 30 that were visited", rooms)
	}
	s.eventually("the rooms are gone", func() bool { return s.metric("tttd_rooms") == 0 && s.metric("go_goroutines") <= baseline+2 })
}

func TestAPeerThatSendsFramesNeedsNoPong(t *testing.T) {
	s := startApp(t, noRateLimits, quickHeartbeat)
	code := s.room(protocol.Options{})
	talker := s.dialAndJoin(code, "") // it reads no more, so it answers no ping
	for range 2 {
		s.dialAndJoin(code, "")
		s.eventually("a silent peer is dropped", func() bool {
			talker.send(`{"type":"ping"}`)
			return s.metric("tttd_connections") < 2
		})
	}
	talker.send(`{"type":"chat","text":"still here"}`)
	equal(t, talker.until("chat")["text"], "still here")
}
