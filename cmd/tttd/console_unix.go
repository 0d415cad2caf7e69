//go:build unix

package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// ownsWindow reports whether the terminal was opened for this program alone, as by "Run in
// terminal", and so closes when the program ends. The Finder starts a shell first, and its window
// stays open by itself.
func ownsWindow() bool {
	leader, err := unix.Getsid(0)
	return err == nil && leader == os.Getpid()
}
