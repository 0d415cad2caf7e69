package push

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"tttd/internal/views/call"
	"tttd/protocol"
)

// One player can cause so many pushes in a row to another who does not answer, and then one in each interval.
const unansweredPushes, unansweredEvery = 3, 5 * time.Minute

// A throttle keeps one player from making another's phone ring again and again, as by repeating a challenge.
// A call that it holds back is pushed later, if it still waits then.
type throttle map[pair]*rate.Limiter

type pair struct{ to, from string }

// isPrompted reports whether a call follows from something that the called player did: an entry, a challenge or a move.
func isPrompted(c call.Call) bool {
	switch c.Kind {
	case protocol.CallChallenge, protocol.CallOffer:
		return false
	case protocol.CallMove, protocol.CallResult:
		return c.Tournament != "" || c.Detail == protocol.DetailDeclined || c.Record.HasMoved(c.Mark)
	}
	return true
}

// noteAnswer lets the other player start afresh, if a call shows that this one has answered them.
func (r throttle) noteAnswer(to string, c call.Call) {
	if isPrompted(c) {
		delete(r, pair{to, c.From})
	}
}

// allows reports whether a call may be pushed now, and counts it if so.
func (r throttle) allows(to string, c call.Call) bool {
	if isPrompted(c) {
		return true
	}
	key := pair{to, c.From}
	if r[key] == nil {
		r[key] = rate.NewLimiter(rate.Every(unansweredEvery), unansweredPushes)
	}
	return r[key].Allow()
}

// dropIdle drops the pairs that have all their pushes back.
func (r throttle) dropIdle() {
	maps.DeleteFunc(r, func(_ pair, limiter *rate.Limiter) bool { return limiter.Tokens() >= unansweredPushes })
}
