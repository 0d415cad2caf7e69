//go:build unix

package runner

import (
	"os/exec"
	"syscall"
)

// inShell returns the command that has the system's shell run a command line.
func inShell(line string) *exec.Cmd { return exec.Command("sh", "-c", line) }

// startGroup starts a command. kill ends the program and all that it has started.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = ownGroup()
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start()
}
