//go:build unix && !linux

package runner

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a process group of its own, so that kill reaches its children.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
