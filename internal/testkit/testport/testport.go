// Package testport finds a port for a server that a test starts later, or stops and starts again.
package testport

import (
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// Systems choose from above this range for port 0, so no other test's listener or connection lands in it.
const lowest, highest = 20000, 30000

// Reserve returns a loopback address that is this test's until it ends.
func Reserve(t testing.TB) string {
	t.Helper()
	address, claim, err := Claim()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = claim.Close() })
	return address
}

// Claim returns a loopback address that is the caller's until the claim is closed.
func Claim() (address string, claim io.Closer, err error) {
	for range 100 {
		address = "127.0.0.1:" + strconv.Itoa(lowest+rand.IntN(highest-lowest))
		// Holding the UDP port of that number tells other tests, in any process, that it is taken.
		if claim, err = net.ListenPacket("udp", address); err != nil {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address, claim, nil
		}
		_ = claim.Close()
	}
	return "", nil, errors.New("found no free port")
}
