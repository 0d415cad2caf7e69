//go:build system

package e2e

import (
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestSystemAFullDiskRefusesMovesUntilItClears(t *testing.T) {
	p := harness.StartProcess(t, "--data", t.TempDir())
	disk := fullDisk(p)
	code := p.CreateRoom(protocol.Options{})
	ana, bo := p.JoinPair(code)
	p.Play(ana, bo, 4, 0)

	disk.begin()
	corner := bo.State().Move(8)
	for range 3 {
		harness.Equal(t, protocol.CodeOf(ana.Do(harness.Context(t), corner)), protocol.CodeUnavailable)
	}
	harness.Equal(t, p.Request("POST", "/api/v1/rooms", "").Outcome(), "503 unavailable")
	harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	harness.Equal(t, p.Get("/healthz").Outcome(), "200")
	harness.Equal(t, bo.State().Ply, 2)
	harness.Equal(t, strings.Count(p.Logs(), "level=ERROR"), 1)

	disk.end()
	harness.Equal(t, p.Get("/readyz").Outcome(), "200")
	p.OK(ana.Do(harness.Context(t), corner))
	p.Wait(bo, harness.AtPly(3))
	p.Kill()
	p.Start()
	harness.Equal(t, p.Watch(code).State().Board, "X...O...O")
}
