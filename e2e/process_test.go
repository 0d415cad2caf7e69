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

var binary = sync.OnceValue(func() string {
	path := filepath.Join(scratchDir, "tttd")
	if output, err := exec.Command("go", "build", "-o", path, "../cmd/tttd").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, output))
	}
	return path
})

// A process is the real program, which keeps its port when it is started again.
type process struct {
	site
	program string
	flags   []string
	cmd     *exec.Cmd
	exited  chan struct{}
	output  transcript
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

var listening = regexp.MustCompile(`listening.*?http://127\.0\.0\.1:\d+\D`)

func startProcess(t testing.TB, flags ...string) *process {
	t.Helper()
	return startProgram(t, binary(), flags...)
}

func startProgram(t testing.TB, program string, flags ...string) *process {
	t.Helper()
	p := &process{site: site{TB: t, url: "http://" + testport.Reserve(t)}, program: program, flags: flags}
	p.start()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Log(p.output.String())
		}
	})
	return p
}

func (p *process) start() {
	p.Helper()
	earlier := len(p.output.String())
	cmd, exited := exec.Command(p.program, append([]string{"--addr", strings.TrimPrefix(p.url, "http://")}, p.flags...)...), make(chan struct{})
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	p.ok(cmd.Start())
	p.cmd, p.exited = cmd, exited
	go func() {
		cmd.Wait()
		close(exited)
	}()
	p.eventually("the server listens", func() bool {
		select {
		case <-exited:
			p.Fatalf("the server did not start: %s", p.output.String()[earlier:])
		default:
		}
		return listening.MatchString(p.output.String()[earlier:])
	})
}

func (p *process) kill() {
	p.cmd.Process.Kill()
	<-p.exited
}

// run runs the program to its end.
func run(t *testing.T, environment []string, args ...string) (output string, succeeded bool) {
	cmd := exec.CommandContext(patient(t), binary(), args...)
	cmd.Env = append(cmd.Environ(), environment...)
	text, err := cmd.CombinedOutput()
	return string(text), err == nil
}

// succeeds runs the program, and returns its output.
func succeeds(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := run(t, environment, args...)
	if !succeeded {
		t.Errorf("tttd %v failed: %s", args, output)
	}
	return output
}

// fails runs the program, and returns its output.
func fails(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := run(t, environment, args...)
	if succeeded {
		t.Errorf("tttd %v succeeded, want it to fail: %s", args, output)
	}
	return output
}

func (p *process) stop() {
	p.ok(p.cmd.Process.Signal(syscall.SIGTERM))
	<-p.exited
}
