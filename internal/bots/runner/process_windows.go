package runner

import (
	"os"
	"os/exec"
)

// InShell returns the command that has the system's shell run a command line.
func InShell(line string) []string { return []string{"cmd", "/C", line} }

func isolate(*exec.Cmd) {}

// kill ends only the program itself. Its children are left to exit when their input closes.
func kill(process *os.Process) { _ = process.Kill() }
