//go:build system && unix

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"tttd/internal/app"
	"tttd/internal/storage/datadir"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestSystemASignalClosesSocketsWith1012AndExitsCleanly(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Interrupt, syscall.SIGHUP} {
		p := harness.StartProcess(t, "--data", t.TempDir(), "--log-format", "json")
		code, token := p.CreateRoom(protocol.Options{Opponent: protocol.OpponentLocal}), protocol.NewToken()
		player, unjoined, stalled := p.DialAndJoin(code, `,"token":"`+token+`"`), p.DialRoom(code), p.DialAndJoin(code, "")
		stalled.TCP.Write([]byte{0x81, 0xFE, 0x08})
		player.Send(`{"type":"move","id":1,"cell":4}`)
		player.Until("ack")

		p.OK(p.Cmd.Process.Signal(signal))
		harness.Equal(t, player.ClosedWith(), protocol.CloseRestart)
		harness.Equal(t, unjoined.ClosedWith(), protocol.CloseRestart)
		<-p.Exited
		// The server exits with 1 if stopping takes too long.
		harness.Equal(t, p.Cmd.ProcessState.ExitCode(), 0)
		logs := regexp.MustCompile(`(?m)^\{.*`).FindAllString(p.Logs(), -1)
		if len(logs) != 2 || !json.Valid([]byte(logs[0])) || strings.Contains(p.Logs(), token) {
			t.Errorf("after %v: want two lines of JSON and no token, got %s", signal, p.Logs())
		}
		if left := harness.Must(filepath.Glob(datadir.DatabasePath(p.Flags[1]) + "-*")); len(left) > 0 {
			t.Errorf("after %v: %v are left beside the database, want all data in it", signal, left)
		}
		p.Start()
		harness.Equal(t, p.Watch(code).State().Ply, 1)
	}
}

// A room that waited for the spectator would have to hang, or to drop them early.
func TestSystemASpectatorThatNeverReadsDelaysNobodyAndIsDropped(t *testing.T) {
	t.Parallel()
	s := harness.StartServer(t, harness.NoRateLimits, func(c *app.Config) { c.Limits.PingEvery = time.Hour })
	code := s.CreateRoom(protocol.Options{})
	ana, bo := s.JoinPair(code)
	stalled := s.DialAndJoin(code, "")
	line := protocol.Command{Type: protocol.CommandChat, Text: strings.Repeat("🎉", protocol.MaxChatChars)}
	say := func(bytes int) (lines int) {
		const envelope = 150
		lines = bytes / (len(line.Text) + envelope)
		for range lines {
			s.OK(ana.Do(harness.Context(t), line))
		}
		return lines
	}

	lines := say(250 << 10) // more than the kernel holds, and less than an outbox does
	s.Play(ana, bo, 0, 3, 1, 4, 2)
	s.Wait(bo, harness.GameOver)
	harness.Equal(t, s.Metric("tttd_connections"), 3)
	for range lines {
		stalled.Until("chat")
	}

	// The kernel's buffers grow, so how much it takes varies.
	const step, enough = 64 << 10, 8 << 20
	for said := 0; said < enough && s.Metric("tttd_connections") == 3; said += step {
		say(step)
	}
	s.WaitForConnections(2)
}
