// Package testport finds a port for a server that a test starts later, or stops and starts again.
package testport

import (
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
	for range 100 {
		address := "127.0.0.1:" + strconv.Itoa(lowest+rand.IntN(highest-lowest))
		// Holding the UDP port of that number tells other tests, in any process, that it is taken.
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if listener, err := net.Listen("tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
	t.Fatal("found no free port")
	return ""
}
