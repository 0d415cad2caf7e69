package e2e

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/transport/limit"
	"tttd/protocol"
)

// only allows n events, and none after that in the time that a test takes.
func only(n int) limit.Rate { return limit.Rate{PerSecond: 0.001, Burst: n} }

func TestAFrameOverTheLimitCloses(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for _, size := range []int{protocol.MaxFrameBytes + 1, 1 << 20} {
			r := s.dialAndJoin(s.room(protocol.Options{}), "")
			ping := `{"type":"ping"}`
			r.send(ping + strings.Repeat(" ", protocol.MaxFrameBytes-len(ping)))
			r.until("pong")
			r.send(ping + strings.Repeat(" ", size-len(ping)))
			equal(s, r.until("error")["code"], "too_long")
			equal(s, r.closedWith(), protocol.CloseTooBig)
		}
	})
}

func TestSilenceTimesOut(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		equal(s, s.dial(s.room(protocol.Options{})).closedWith(), protocol.CloseJoinTimeout)
		for _, unfinished := range []string{"GET / HTTP/1.1\r\nHo", "POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"} {
			conn := must(s.connect(s.Context(), "", ""))
			conn.SetDeadline(time.Now().Add(patience))
			io.WriteString(conn, unfinished)
			_, err := io.ReadAll(conn)
			s.ok(err)
			conn.Close()
		}
	})
}

func TestAFloodIsRefusedFrameByFrame(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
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
				equal(s, f["id"], any(float64(i)))
				equal(s, f["code"] == "rate_limited" && f["retry_ms"].(float64) > 0, refused)
				i++
			}
		}
	}, func(c *app.Config) { c.Limits.Frames, c.Limits.Chat = only(20), only(2) })
}

func TestAWholeSchoolSharesOneAddress(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for range 100 {
			ana, bo := s.pair(s.room(protocol.Options{}))
			s.play(ana, bo, 4)
		}
		equal(s, s.metric("tttd_connections"), 200)
	})
}

func TestAnAddressMakesOnlySoManyRooms(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		s.room(protocol.Options{})
		refused := s.request("POST", "/api/v1/rooms", "")
		equal(s, refused.outcome(), "429 rate_limited")
		matches(s, refused.header.Get("Retry-After"), `^\d+$`)
	}, func(c *app.Config) { c.Limits.NewRooms = only(1) })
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
			onBed(t, func(s site) {
				code := s.room(protocol.Options{})
				first, _ := s.watch(code), s.watch(code)
				_, err := s.person("").Join(patient(s), code, client.JoinOptions{Watch: true})
				equal(s, protocol.CodeOf(err), c.code)
				first.Close()
				s.untilConnections(1)
				s.watch(code)
			}, c.adjust)
		})
	}
}

func TestADeadOrStalledPeerIsDroppedAndAQuietOneKept(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{})
		quiet := s.join(s.person("Ana"), code)
		s.dialAndJoin(code, "") // it never reads again, so it answers no ping

		stalled := s.dialAndJoin(code, "")
		stalled.tcp.Write([]byte{0x81, 0xFE, 0x08, 0x00, 0, 0, 0, 0, '{'}) // one byte of 2,048
		stalled.tcp.SetDeadline(time.Now().Add(patience))
		began := time.Now()
		_, err := io.ReadAll(stalled.tcp)
		s.ok(err)

		s.pass(30*time.Second - time.Since(began))
		equal(s, s.metric("tttd_connections"), 1)
		s.wait(quiet, func(s protocol.State) bool { return s.Seats.X != nil && !s.Seats.X.Online })
		s.do(quiet, protocol.CommandPing)
	})
}

func TestRoomsAndGoroutinesReturnToTheirBaseline(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for i := range 60 {
			if code := s.room(protocol.Options{}); i%2 == 0 {
				s.watch(code).Close()
			}
		}
		if rooms := s.metric("tttd_rooms"); rooms > 30 {
			s.Errorf("%v rooms are in memory, want no more than the 30 that were visited", rooms)
		}
		s.pass(10 * time.Second)
		equal(s, s.metric("tttd_rooms"), 0) // the bubble fails if a goroutine is left
	})
}

func TestAPeerThatSendsFramesNeedsNoPong(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{})
		talker := s.dialAndJoin(code, "") // it reads no more, so it answers no ping
		s.dialAndJoin(code, "")
		for range 12 {
			talker.send(`{"type":"ping"}`)
			s.pass(5 * time.Second)
		}
		equal(s, s.metric("tttd_connections"), 1)
		talker.send(`{"type":"chat","text":"still here"}`)
		equal(s, talker.until("chat")["text"], "still here")
	}, noRateLimits)
}
