//go:build unix

// Package pgtest runs a throwaway PostgreSQL for a test.
package pgtest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"tttd/internal/testport"
)

// PostgreSQL refuses to run as root.
const nobody = 65534

// A Server is stopped and deleted when its test ends.
type Server struct {
	// URL opens its one, empty, database.
	URL string

	t        testing.TB
	bin, dir string
	address  string
}

// Start skips the test if PostgreSQL is not installed, unless REQUIRE_PROGRAMS is set.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, bin: findBin(t), address: testport.Reserve(t)}
	s.URL = "postgres://tttd@" + s.address + "/postgres?sslmode=disable"

	var err error
	s.dir, err = os.MkdirTemp("", "tttd-postgres-") // not t.TempDir, which another user cannot reach
	s.check(err)
	t.Cleanup(func() {
		_ = s.run("pg_ctl", "-D", s.dir, "-m", "immediate", "stop") // it may be stopped already
		s.check(os.RemoveAll(s.dir))
	})
	if os.Geteuid() == 0 {
		s.check(os.Chown(s.dir, nobody, nobody))
	}
	s.fillDir()
	s.Resume()
	return s
}

// emptyCluster is an archive of what initdb made for the first test, as unpacking is far quicker.
var emptyCluster struct {
	sync.Mutex
	archive []byte
}

func (s *Server) fillDir() {
	emptyCluster.Lock()
	defer emptyCluster.Unlock()
	if emptyCluster.archive != nil {
		unpack := exec.Command("tar", "-xpf", "-", "-C", s.dir)
		unpack.Stdin = bytes.NewReader(emptyCluster.archive)
		s.check(unpack.Run())
		return
	}
	s.check(s.run("initdb", "-D", s.dir, "-U", "tttd", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize", "1"))
	archive, err := exec.Command("tar", "-cf", "-", "-C", s.dir, ".").Output()
	s.check(err)
	emptyCluster.archive = archive
}

func findBin(t testing.TB) string {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1])
	}
	path, err := exec.LookPath("initdb")
	if err != nil && os.Getenv("REQUIRE_PROGRAMS") != "" {
		t.Fatal("PostgreSQL is not installed")
	} else if err != nil {
		t.Skip("PostgreSQL is not installed; make test installs it")
	}
	return filepath.Dir(path)
}

// Crash stops the server at once, so that it has to recover.
func (s *Server) Crash() { s.check(s.run("pg_ctl", "-D", s.dir, "-m", "immediate", "stop")) }

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() {
	host, port, _ := strings.Cut(s.address, ":")
	options := "-c unix_socket_directories= -h " + host + " -p " + port
	logPath := filepath.Join(s.dir, "log")
	if err := s.run("pg_ctl", "-D", s.dir, "-l", logPath, "-o", options, "-w", "start"); err != nil {
		log, _ := os.ReadFile(logPath)
		s.t.Fatalf("%v\n%s", err, log)
	}
}

func (s *Server) run(program string, args ...string) error {
	cmd := exec.Command(filepath.Join(s.bin, program), args...)
	cmd.Dir = s.dir
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, output)
	}
	return nil
}

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
