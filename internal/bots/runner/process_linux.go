package runner

import (
	"os/exec"
	"syscall"
)

// isolate also has the kernel end the program if the runner is killed.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
