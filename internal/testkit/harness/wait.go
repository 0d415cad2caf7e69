package harness

import (
	"context"
	"testing"
	"time"
)

// Timeout bounds every wait. It only keeps a broken test from hanging: no test measures speed.
const Timeout = 90 * time.Second

// Context returns a context that ends after [Timeout], or with the test.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Timeout)
	t.Cleanup(cancel)
	return ctx
}

// Eventually polls a condition until it holds, and ends the test after [Timeout]. The argument what
// completes the message "gave up waiting until".
func (s Server) Eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(Timeout); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting until %s", what)
		}
	}
}
