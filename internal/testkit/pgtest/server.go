//go:build unix

package pgtest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"tttd/internal/testkit/testport"
)

// nobody is the user and group id that runs PostgreSQL when the tests run as root, which PostgreSQL
// refuses to do.
const nobody = 65534

var errNotInstalled = errors.New("PostgreSQL is not installed; make test installs it")

// A Server is a throwaway PostgreSQL in a temporary directory. It runs without fsync, so its data
// survives [Server.Crash] but not a crash of the machine.
type Server struct {
	// URL is the connection URL of the server's default database, "postgres".
	URL string

	bin, dir, address string
	port              io.Closer
}

// Launch creates and starts a server, and waits until it answers. The caller must close it.
func Launch() (_ *Server, err error) {
	s := &Server{}
	if s.bin, err = findBin(); err != nil {
		return nil, err
	}
	if s.address, s.port, err = testport.Claim(); err != nil {
		return nil, err
	}
	s.URL = "postgres://tttd@" + s.address + "/postgres?sslmode=disable"
	if err := s.makeAndStart(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) makeAndStart() (err error) {
	if s.dir, err = os.MkdirTemp("", "tttd-postgres-"); err != nil {
		return err
	}
	if os.Geteuid() == 0 {
		if err := os.Chown(s.dir, nobody, nobody); err != nil {
			return err
		}
	}
	if err := s.run("initdb", "-D", s.dir, "-U", "tttd", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"); err != nil {
		return err
	}
	return s.Resume()
}

func findBin() (string, error) {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1]), nil
	}
	path, err := exec.LookPath("initdb")
	if err != nil {
		return "", errNotInstalled
	}
	return filepath.Dir(path), nil
}

// Close stops the server, and deletes its data.
func (s *Server) Close() error {
	_ = s.Crash() // it may be stopped already
	return errors.Join(os.RemoveAll(s.dir), s.port.Close())
}

// Crash stops the server without a clean shutdown, so that its next start has to recover.
func (s *Server) Crash() error { return s.run("pg_ctl", "-D", s.dir, "-m", "immediate", "stop") }

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() error {
	host, port, _ := strings.Cut(s.address, ":")
	options := "-c unix_socket_directories= -c fsync=off -c max_connections=400 -h " + host + " -p " + port
	logPath := filepath.Join(s.dir, "log")
	if err := s.run("pg_ctl", "-D", s.dir, "-l", logPath, "-o", options, "-w", "start"); err != nil {
		log, _ := os.ReadFile(logPath)
		return fmt.Errorf("%w\n%s", err, log)
	}
	return nil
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
