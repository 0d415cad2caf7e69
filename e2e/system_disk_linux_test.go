//go:build system

package e2e

import (
	"strings"
	"testing"

	"tttd/protocol"
)

func TestSystemAFullDiskRefusesMovesUntilItClears(t *testing.T) {
	p := StartProcess(t, "--data", t.TempDir())
	disk := fullDisk(p)
	code := p.CreateRoom(protocol.Options{})
	ana, bo := p.JoinPair(code)
	p.Play(ana, bo, 4, 0)

	disk.begin()
	corner := bo.State().Move(8)
	for range 3 {
		Equal(t, protocol.CodeOf(ana.Do(Context(t), corner)), protocol.CodeUnavailable)
	}
	Equal(t, p.Request("POST", "/api/v1/rooms", "").Outcome(), "503 unavailable")
	Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	Equal(t, p.Get("/healthz").Outcome(), "200")
	Equal(t, bo.State().Ply, 2)
	Equal(t, strings.Count(p.Logs(), "level=ERROR"), 1)

	disk.end()
	Equal(t, p.Get("/readyz").Outcome(), "200")
	p.OK(ana.Do(Context(t), corner))
	p.Wait(bo, AtPly(3))
	p.Kill()
	p.Start()
	Equal(t, p.Watch(code).State().Board, "X...O...O")
}
