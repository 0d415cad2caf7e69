package e2e

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAFrameOverTheLimitCloses(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for _, size := range []int{protocol.MaxFrameBytes + 1, 1 << 20} {
			r := s.DialAndJoin(s.CreateRoom(protocol.Options{}), "")
			ping := `{"type":"ping"}`
			r.Send(ping + strings.Repeat(" ", protocol.MaxFrameBytes-len(ping)))
			r.Until("pong")
			r.Send(ping + strings.Repeat(" ", size-len(ping)))
			harness.Equal(s, r.Until("error")["code"], "too_long")
			harness.Equal(s, r.ClosedWith(), protocol.CloseTooBig)
		}
	})
}

func TestSilenceTimesOut(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		harness.Equal(s, s.DialRoom(s.CreateRoom(protocol.Options{})).ClosedWith(), protocol.CloseJoinTimeout)
		for _, unfinished := range []string{"GET / HTTP/1.1\r\nHo", "POST /api/v1/rooms HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{"} {
			conn := harness.Must(s.DialTCP(s.Context(), "", ""))
			conn.SetDeadline(time.Now().Add(harness.Timeout))
			io.WriteString(conn, unfinished)
			_, err := io.ReadAll(conn)
			s.OK(err)
			conn.Close()
		}
	})
}

func TestAFloodIsRefusedFrameByFrame(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{})
		ana, bo := s.JoinPair(code)
		flooder := s.DialAndJoin(code, "")
		for i := range 100 {
			flooder.Send(fmt.Sprintf(`{"type":"%s","text":"hi","id":%d}`, map[bool]string{true: "chat", false: "ping"}[i < 5], i))
		}
		s.Play(ana, bo, 4, 0)

		for i := 0; i < 100; {
			if f := flooder.Next(); f["id"] != nil {
				refused := i >= 2 && i < 5 || i >= 19
				harness.Equal(s, f["id"], any(float64(i)))
				harness.Equal(s, f["code"] == "rate_limited" && f["retry_ms"].(float64) > 0, refused)
				i++
			}
		}
	}, func(c *app.Config) { c.Limits.Frames, c.Limits.Chat = harness.AllowOnly(20), harness.AllowOnly(2) })
}

func TestAWholeSchoolSharesOneAddress(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for range 100 {
			ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{}))
			s.Play(ana, bo, 4)
		}
		harness.Equal(s, s.Metric("tttd_connections"), 200)
	})
}

func TestAnAddressMakesOnlySoManyRooms(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		s.CreateRoom(protocol.Options{})
		refused := s.Request("POST", "/api/v1/rooms", "")
		harness.Equal(s, refused.Outcome(), "429 rate_limited")
		harness.Matches(s, refused.Header.Get("Retry-After"), `^\d+$`)
	}, func(c *app.Config) { c.Limits.NewRooms = harness.AllowOnly(1) })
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
			harness.OnFakeTime(t, func(s harness.Server) {
				code := s.CreateRoom(protocol.Options{})
				first, _ := s.Watch(code), s.Watch(code)
				_, err := s.NewClient("").Join(harness.Context(s), code, client.JoinOptions{Watch: true})
				harness.Equal(s, protocol.CodeOf(err), c.code)
				first.Close()
				s.WaitForConnections(1)
				s.Watch(code)
			}, c.adjust)
		})
	}
}

func TestADeadOrStalledPeerIsDroppedAndAQuietOneKept(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{})
		quiet := s.Join(s.NewClient("Ana"), code)
		s.DialAndJoin(code, "") // it never reads again, so it answers no ping

		stalled := s.DialAndJoin(code, "")
		stalled.TCP.Write([]byte{0x81, 0xFE, 0x08, 0x00, 0, 0, 0, 0, '{'}) // one byte of 2,048
		stalled.TCP.SetDeadline(time.Now().Add(harness.Timeout))
		began := time.Now()
		_, err := io.ReadAll(stalled.TCP)
		s.OK(err)

		s.Advance(30*time.Second - time.Since(began))
		harness.Equal(s, s.Metric("tttd_connections"), 1)
		s.Wait(quiet, func(s protocol.State) bool { return s.Seats.X != nil && !s.Seats.X.Online })
		s.Do(quiet, protocol.CommandPing)
	})
}

func TestRoomsAndGoroutinesReturnToTheirBaseline(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for i := range 60 {
			if code := s.CreateRoom(protocol.Options{}); i%2 == 0 {
				s.Watch(code).Close()
			}
		}
		if rooms := s.Metric("tttd_rooms"); rooms > 30 {
			s.Errorf("%v rooms are in memory, want no more than the 30 that were visited", rooms)
		}
		s.Advance(10 * time.Second)
		harness.Equal(s, s.Metric("tttd_rooms"), 0) // the bubble fails if a goroutine is left
	})
}

func TestAPeerThatSendsFramesNeedsNoPong(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{})
		talker := s.DialAndJoin(code, "") // it reads no more, so it answers no ping
		s.DialAndJoin(code, "")
		for range 12 {
			talker.Send(`{"type":"ping"}`)
			s.Advance(5 * time.Second)
		}
		harness.Equal(s, s.Metric("tttd_connections"), 1)
		talker.Send(`{"type":"chat","text":"still here"}`)
		harness.Equal(s, talker.Until("chat")["text"], "still here")
	}, harness.NoRateLimits)
}
