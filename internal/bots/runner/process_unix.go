//go:build unix

package runner

import (
	"os"
	"syscall"
)

// InShell returns the command that runs a line as it would be typed.
func InShell(line string) []string { return []string{"sh", "-c", line} }

// kill ends the program's group, which has its children too.
func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
