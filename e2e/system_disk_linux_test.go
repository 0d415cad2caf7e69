//go:build system

package e2e

import (
	"strings"
	"testing"

	"tttd/protocol"
)

func TestSystemAFullDiskRefusesMovesUntilItClears(t *testing.T) {
	p := startProcess(t, "--data", t.TempDir())
	disk := fullDisk(p)
	code := p.room(protocol.Options{})
	ana, bo := p.pair(code)
	p.play(ana, bo, 4, 0)

	disk.begin()
	corner := bo.State().Move(8)
	for range 3 {
		equal(t, protocol.CodeOf(ana.Do(patient(t), corner)), protocol.CodeUnavailable)
	}
	equal(t, p.request("POST", "/api/v1/rooms", "").outcome(), "503 unavailable")
	equal(t, p.get("/readyz").outcome(), "503 unavailable")
	equal(t, p.get("/healthz").outcome(), "200")
	equal(t, bo.State().Ply, 2)
	equal(t, strings.Count(p.output.String(), "level=ERROR"), 1)

	disk.end()
	equal(t, p.get("/readyz").outcome(), "200")
	p.ok(ana.Do(patient(t), corner))
	p.wait(bo, atPly(3))
	p.kill()
	p.start()
	equal(t, p.watch(code).State().Board, "X...O...O")
}
