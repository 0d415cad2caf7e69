package runner

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a process group of its own, so that kill reaches its children. It also
// has the kernel end the program if the runner is killed.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
