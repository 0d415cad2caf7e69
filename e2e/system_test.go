//go:build system && unix

package e2e

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// program finds a program by name or by a pattern of paths, or skips the test.
func program(t testing.TB, candidates ...string) string {
	t.Helper()
	for _, candidate := range candidates {
		matches, _ := filepath.Glob(candidate)
		for _, name := range append(matches, candidate) {
			if path, err := exec.LookPath(name); err == nil {
				return path
			}
		}
	}
	skipUnlessRequired(t, candidates[0]+" is not installed; make test-system installs it")
	return ""
}

func skipUnlessRequired(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("REQUIRE_PROGRAMS") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// startDaemon runs another program until the test ends, and waits until it listens.
func startDaemon(t testing.TB, address, program string, args ...string) {
	t.Helper()
	var output transcript
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	site{TB: t}.ok(cmd.Start())
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		if t.Failed() {
			t.Log(output.String())
		}
	})
	site{TB: t}.eventually(program+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}
