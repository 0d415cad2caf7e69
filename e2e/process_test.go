package e2e

import (
	"bytes"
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

var Binary = sync.OnceValue(func() string {
	path := filepath.Join(scratchDir, "tttd")
	if output, err := exec.Command("go", "build", "-o", path, "../cmd/tttd").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	return path
})

// A process is the real program, which keeps its port when it is started again.
type Process struct {
	Server
	program string
	Flags   []string
	Cmd     *exec.Cmd
	Exited  chan struct{}
	output  SyncBuffer
}

type SyncBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *SyncBuffer) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *SyncBuffer) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

var listening = regexp.MustCompile(`listening.*?http://127\.0\.0\.1:\d+\D`)

func StartProcess(t testing.TB, flags ...string) *Process {
	t.Helper()
	return StartProgram(t, Binary(), flags...)
}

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

func (p *Process) Kill() {
	p.Cmd.Process.Kill()
	<-p.Exited
}

// Run runs the program to its end.
func Run(t *testing.T, environment []string, args ...string) (output string, succeeded bool) {
	cmd := exec.CommandContext(Context(t), Binary(), args...)
	cmd.Env = append(cmd.Environ(), environment...)
	text, err := cmd.CombinedOutput()
	return string(text), err == nil
}

// RunSucceeds runs the program, and returns its output.
func RunSucceeds(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := Run(t, environment, args...)
	if !succeeded {
		t.Errorf("tttd %v failed: %s", args, output)
	}
	return output
}

// RunFails runs the program, and returns its output.
func RunFails(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := Run(t, environment, args...)
	if succeeded {
		t.Errorf("tttd %v succeeded, want it to fail: %s", args, output)
	}
	return output
}

func (p *Process) Stop() {
	p.OK(p.Cmd.Process.Signal(syscall.SIGTERM))
	<-p.Exited
}

func (p *Process) Logs() string { return p.output.String() }
