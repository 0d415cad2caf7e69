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
	"tttd/protocol"
)

func TestSystemASignalClosesSocketsWith1012AndExitsCleanly(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, os.Interrupt, syscall.SIGHUP} {
		p := startProcess(t, "--data", t.TempDir(), "--log-format", "json")
		code, token := p.room(protocol.Options{Opponent: protocol.OpponentLocal}), protocol.NewToken()
		player, unjoined, stalled := p.dialAndJoin(code, `,"token":"`+token+`"`), p.dial(code), p.dialAndJoin(code, "")
		stalled.tcp.Write([]byte{0x81, 0xFE, 0x08})
		player.send(`{"type":"move","id":1,"cell":4}`)
		player.until("ack")

		p.ok(p.cmd.Process.Signal(signal))
		equal(t, player.closedWith(), protocol.CloseRestart)
		equal(t, unjoined.closedWith(), protocol.CloseRestart)
		<-p.exited
		equal(t, p.cmd.ProcessState.ExitCode(), 0) // it exits with 1 if stopping takes too long
		logs := regexp.MustCompile(`(?m)^\{.*`).FindAllString(p.output.String(), -1)
		if len(logs) != 2 || !json.Valid([]byte(logs[0])) || strings.Contains(p.output.String(), token) {
			t.Errorf("after %v: want two lines of JSON and no token, got %s", signal, p.output.String())
		}
		if left := must(filepath.Glob(datadir.DatabasePath(p.flags[1]) + "-*")); len(left) > 0 {
			t.Errorf("after %v: %v are left beside the database, want all data in it", signal, left)
		}
		p.start()
		equal(t, p.watch(code).State().Ply, 1)
	}
}

// A room that waited for the spectator would have to hang, or to drop them early.
func TestSystemASpectatorThatNeverReadsDelaysNobodyAndIsDropped(t *testing.T) {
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
