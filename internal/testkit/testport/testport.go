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

// lowest and highest bound the ports to choose from. Operating systems assign ports from above this
// range, so no listener on port 0 and no outgoing connection takes a reserved port.
const lowest, highest = 20000, 30000

// Reserve returns a free loopback address, as host:port, that no other test will be given until
// this test ends.
func Reserve(t testing.TB) string {
	t.Helper()
	address, claim, err := Claim()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = claim.Close() })
	return address
}

// Claim is [Reserve] for a caller that is not a test. The address stays reserved until the claim is
// closed.
func Claim() (address string, claim io.Closer, err error) {
	for range 100 {
		address = "127.0.0.1:" + strconv.Itoa(lowest+rand.IntN(highest-lowest))
		// Holding the UDP port of the same number tells other tests, in any process, that the TCP
		// port is taken.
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
