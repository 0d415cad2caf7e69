package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"tttd/protocol"
)

const firstRetry, slowestRetry = 100 * time.Millisecond, 2 * time.Second

// retry calls try until it succeeds, it fails for good, or the context ends. The delay between
// calls doubles while try cannot connect.
func retry(ctx context.Context, try func() (connected bool, err error)) error {
	for delay := firstRetry; ; delay = min(2*delay, slowestRetry) {
		connected, err := try()
		if err == nil || !isTemporary(err) {
			return err
		}
		if connected {
			delay = firstRetry
		}
		select {
		case <-time.After(delay/2 + rand.N(delay)):
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		}
	}
}

// isTemporary reports whether trying again after an error may help.
func isTemporary(err error) bool {
	if closed, ok := errors.AsType[*ClosedError](err); ok {
		return !closed.Code.Final()
	}
	code := protocol.CodeOf(err)
	return code == protocol.CodeUnavailable || code == protocol.CodeRateLimited || code == protocol.CodeFull
}
