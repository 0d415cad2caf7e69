package runner

import (
	"os"
	"os/exec"
)

// InShell returns the command that runs a line as it would be typed.
func InShell(line string) []string { return []string{"cmd", "/C", line} }

func isolate(*exec.Cmd) {}

// kill leaves the program's children to end with their input.
func kill(process *os.Process) { _ = process.Kill() }
