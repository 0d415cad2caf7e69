//go:build unix

// Command with-postgres starts a throwaway PostgreSQL, and runs a command whose tests all share it.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"tttd/internal/testkit/pgtest"
)

func main() {
	server, err := pgtest.Launch()
	if err != nil {
		log.Fatal(err)
	}
	// Outlive these signals, so that the database is still deleted once they have ended the
	// command.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Env = append(os.Environ(), pgtest.Variable+"="+server.URL)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := errors.Join(cmd.Run(), server.Close()); err != nil {
		log.Fatal(err)
	}
}
