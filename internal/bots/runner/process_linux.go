package runner

import "syscall"

// ownGroup gives a program a process group of its own. It also has the kernel end the program if
// the runner is killed.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
