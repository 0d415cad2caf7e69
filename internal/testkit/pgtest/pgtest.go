//go:build unix

// Package pgtest gives tests a real PostgreSQL.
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

// Variable holds the URL of the server that all the packages of one run share.
const Variable = "TEST_POSTGRES"

// own is the server of a package that is tested alone.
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

// Close is for the TestMain of a package that calls [Database].
func Close() {
	if own != nil {
		_ = own.Close() // the tests' results matter more
	}
}

// Database returns the URL of an empty database on the shared server, which goes when that does.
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

// Start returns a server of the test's own, to crash or to reconfigure.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := Launch()
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// check skips the test if PostgreSQL is not installed, unless REQUIRE_PROGRAMS is set.
func check(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errNotInstalled) && os.Getenv("REQUIRE_PROGRAMS") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}
