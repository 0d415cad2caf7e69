package harness

import (
	"os/exec"
	"strings"
	"testing"
)

// Run runs tttd to its end, with extra environment variables, and returns all that it printed.
func Run(t *testing.T, environment []string, args ...string) (output string, succeeded bool) {
	cmd := exec.CommandContext(Context(t), Binary(), args...)
	cmd.Env = append(cmd.Environ(), environment...)
	text, err := cmd.CombinedOutput()
	return string(text), err == nil
}

// RunSucceeds is [Run] for a command that must succeed.
func RunSucceeds(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := Run(t, environment, args...)
	if !succeeded {
		t.Errorf("tttd %v failed: %s", args, output)
	}
	return output
}

// RunFails is [Run] for a command that must fail.
func RunFails(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	output, succeeded := Run(t, environment, args...)
	if succeeded {
		t.Errorf("tttd %v succeeded, want it to fail: %s", args, output)
	}
	return output
}

// A Job is a command that runs in the background of a test, such as a bot.
type Job struct {
	Server
	Cmd    *exec.Cmd
	output SyncBuffer
}

// StartJob starts a command and collects its output. The caller sees to it that the command ends.
func (s Server) StartJob(cmd *exec.Cmd) *Job {
	s.Helper()
	j := &Job{Server: s, Cmd: cmd}
	cmd.Stdout, cmd.Stderr = &j.output, &j.output
	s.OK(cmd.Start())
	return j
}

// Logs returns all that the command has printed so far.
func (j *Job) Logs() string { return j.output.String() }

// WaitForLog waits until the command has printed a text.
func (j *Job) WaitForLog(text string) {
	j.Helper()
	j.Eventually("it says "+text, func() bool { return strings.Contains(j.Logs(), text) })
}

// ExitsWith waits for the command to exit, checks its exit code and that it printed each text, and
// returns its output.
func (j *Job) ExitsWith(code int, texts ...string) string {
	j.Helper()
	j.Cmd.Wait()
	output := j.Logs()
	if got := j.Cmd.ProcessState.ExitCode(); got != code {
		j.Fatalf("it exited with %d, want %d:\n%s", got, code, output)
	}
	Contains(j, output, texts...)
	return output
}
