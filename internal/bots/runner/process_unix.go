//go:build unix

package runner

import (
	"os"
	"syscall"
)

// InShell returns the command that has the system's shell run a command line.
func InShell(line string) []string { return []string{"sh", "-c", line} }

// kill ends the program's process group, which includes its children.
func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
