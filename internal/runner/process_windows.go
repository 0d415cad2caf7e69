package runner

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

// kill leaves the program's children to end with their input.
func kill(process *os.Process) { _ = process.Kill() }
