//go:build unix

// Command with-postgres runs a command beside one throwaway PostgreSQL, for all its tests to share.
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
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM) // they end the command, and then the server is deleted
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Env = append(os.Environ(), pgtest.Variable+"="+server.URL)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := errors.Join(cmd.Run(), server.Close()); err != nil {
		log.Fatal(err)
	}
}
