//go:build unix

package runner

import (
	"os"
	"syscall"
)

// kill ends the program's group, which has its children too.
func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
