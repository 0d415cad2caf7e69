//go:build system

package e2e

import (
	"os/exec"
	"strconv"
	"strings"
	"syscall"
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

// strace holds up each fsync, until it is told to let go.
func TestSystemAStuckDiskFailsReadinessAndLosesNothing(t *testing.T) {
	t.Parallel()
	strace := harness.FindProgram(t, "strace")
	p := harness.StartProcess(t, "--data", t.TempDir())
	ana, bo := p.JoinPair(p.CreateRoom(protocol.Options{}))
	p.Play(ana, bo, 4, 0)

	var said harness.SyncBuffer
	tracer := exec.Command(strace, "-f", "-p", strconv.Itoa(p.Cmd.Process.Pid), "-e", "trace=fsync", "-e", "inject=fsync:delay_enter=600s")
	tracer.Stderr = &said
	p.OK(tracer.Start())
	letGo := func() {
		tracer.Process.Signal(syscall.SIGKILL)
		tracer.Wait()
	}
	t.Cleanup(letGo)
	p.Eventually("strace has attached", func() bool { return said.String() != "" })
	if !strings.Contains(said.String(), "attached") {
		harness.SkipUnlessRequired(t, "strace may not attach: "+said.String())
	}

	answered := make(chan error, 1)
	go func() { answered <- ana.Do(harness.Context(t), bo.State().Move(8)) }()
	p.WaitForLog("see whether it is failing, unplugged or busy")
	harness.Equal(t, p.Get("/readyz").Outcome(), "503 unavailable")
	harness.Equal(t, bo.State().Ply, 2)

	letGo()
	p.OK(<-answered)
	p.Wait(bo, harness.AtPly(3))
	harness.Equal(t, p.Get("/readyz").Outcome(), "200")
}
