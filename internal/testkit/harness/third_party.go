package harness

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// FindProgram returns the path of the first candidate that is installed. A candidate is a name on
// the PATH or a glob. If there is none, it calls [SkipUnlessRequired].
func FindProgram(t testing.TB, candidates ...string) string {
	t.Helper()
	for _, candidate := range candidates {
		matches, _ := filepath.Glob(candidate)
		for _, name := range append(matches, candidate) {
			if path, err := exec.LookPath(name); err == nil {
				return path
			}
		}
	}
	SkipUnlessRequired(t, candidates[0]+" is not installed; make test-system installs it")
	return ""
}

// SkipUnlessRequired skips the test, or fails it if REQUIRE_PROGRAMS is set.
func SkipUnlessRequired(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("REQUIRE_PROGRAMS") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// StartDaemon runs a program such as a proxy until the test ends, and waits until it listens at the
// address.
func StartDaemon(t testing.TB, address, program string, args ...string) {
	t.Helper()
	var output SyncBuffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	Server{TB: t}.OK(cmd.Start())
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		if t.Failed() {
			t.Log(output.String())
		}
	})
	Server{TB: t}.Eventually(program+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}
