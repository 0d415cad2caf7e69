package harness

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"tttd/internal/testkit/testport"
)

// scratchDir holds the built program. [Main] makes it, and removes it after the last test.
var scratchDir string

// Binary returns the path of the tttd program, which it builds at the first call.
var Binary = sync.OnceValue(func() string {
	path := filepath.Join(scratchDir, "tttd")
	if output, err := exec.Command("go", "build", "-o", path, "tttd/cmd/tttd").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	return path
})

// A Process is a server that runs as the real program, so that a test can signal or kill it. It
// keeps its port when it is started again.
type Process struct {
	Server
	program string
	// Flags are passed at each start, after --addr.
	Flags []string
	Cmd   *exec.Cmd
	// Exited is closed when Cmd, the latest run, has exited.
	Exited chan struct{}
	output SyncBuffer
}

var listening = regexp.MustCompile(`listening.*?http://127\.0\.0\.1:\d+\D`)

// StartProcess runs tttd with the given flags until the test ends, and waits until it listens. If
// the test fails, the program's output is logged.
func StartProcess(t testing.TB, flags ...string) *Process {
	t.Helper()
	return StartProgram(t, Binary(), flags...)
}

// StartProgram is [StartProcess] for another build of tttd, or for a script that runs tttd.
func StartProgram(t testing.TB, program string, flags ...string) *Process {
	t.Helper()
	p := &Process{Server: Server{TB: t, URL: "http://" + testport.Reserve(t)}, program: program, Flags: flags}
	p.Start()
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			t.Log(p.Logs())
		}
	})
	return p
}

// Start runs the program, again if it has exited, and waits until it listens.
func (p *Process) Start() {
	p.Helper()
	earlier := len(p.Logs())
	cmd, exited := exec.Command(p.program, append([]string{"--addr", strings.TrimPrefix(p.URL, "http://")}, p.Flags...)...), make(chan struct{})
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	p.OK(cmd.Start())
	p.Cmd, p.Exited = cmd, exited
	go func() {
		cmd.Wait()
		close(exited)
	}()
	p.Eventually("the server listens", func() bool {
		select {
		case <-exited:
			p.Fatalf("the server did not start: %s", p.Logs()[earlier:])
		default:
		}
		return listening.MatchString(p.Logs()[earlier:])
	})
}

// Stop sends SIGTERM, and waits for the program to exit.
func (p *Process) Stop() {
	p.OK(p.Cmd.Process.Signal(syscall.SIGTERM))
	<-p.Exited
}

// Kill ends the program as kill -9 does, and waits for it to exit.
func (p *Process) Kill() {
	p.Cmd.Process.Kill()
	<-p.Exited
}

// Logs returns all that the program has printed, through every restart.
func (p *Process) Logs() string { return p.output.String() }

// WaitForLog waits until the program has printed a text.
func (p *Process) WaitForLog(text string) {
	p.Helper()
	p.Eventually("the log says "+text, func() bool { return strings.Contains(p.Logs(), text) })
}
