//go:build unix

// Package pgtest gives tests a real PostgreSQL. Most call [Database] for an empty database on a
// shared server. A test is skipped if PostgreSQL is not installed, unless REQUIRE_PROGRAMS is set.
package pgtest

import (
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Variable names the environment variable with the URL of a server for all the packages of a test
// run to share. If it is not set, each package launches a server.
const Variable = "TEST_POSTGRES"

// own is the server that this process launched because [Variable] was not set, or nil.
var own *Server

var sharedURL = sync.OnceValues(func() (_ string, err error) {
	if address := os.Getenv(Variable); address != "" {
		return address, nil
	}
	if own, err = Launch(); err != nil {
		return "", err
	}
	return own.URL, nil
})

// Close stops the server that [Database] launched, if any. Call it at the end of TestMain.
func Close() {
	if own != nil {
		_ = own.Close() // the tests' results matter more
	}
}

// Database creates an empty database on the shared server, and returns its URL. The database lasts
// until that server is closed.
func Database(t testing.TB) string {
	t.Helper()
	shared, err := sharedURL()
	check(t, err)
	conn, err := pgx.Connect(t.Context(), shared)
	check(t, err)
	defer conn.Close(t.Context())
	name := "test_" + strings.ToLower(rand.Text())
	_, err = conn.Exec(t.Context(), `CREATE DATABASE `+name)
	check(t, err)
	address, err := url.Parse(shared)
	check(t, err)
	address.Path = name
	return address.String()
}

// Start launches a server for this test alone, to crash or to reconfigure. The server is closed
// when the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := Launch()
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// check ends the test if there is an error. If the error is that PostgreSQL is not installed, it
// skips the test instead, unless REQUIRE_PROGRAMS is set.
func check(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errNotInstalled) && os.Getenv("REQUIRE_PROGRAMS") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}
