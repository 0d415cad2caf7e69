package push

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"tttd/internal/views/call"
	"tttd/protocol"
)

// One player can cause unansweredPushes pushes in a row to another player who does not answer, and
// after that one push in each unansweredEvery.
const unansweredPushes, unansweredEvery = 3, 5 * time.Minute

// A throttle keeps one player from making another player's phone ring again and again, as by
// repeating a challenge. A call that is held back is pushed later, if the call still waits then.
type throttle map[pair]*rate.Limiter

type pair struct{ to, from string }

// isPrompted reports whether a call follows from something that the called player did: entering a
// tournament, challenging somebody or moving.
func isPrompted(c call.Call) bool {
	switch c.Kind {
	case protocol.CallChallenge, protocol.CallOffer:
		return false
	case protocol.CallMove, protocol.CallResult:
		return c.Tournament != "" || c.Detail == protocol.DetailDeclined || c.Record.HasMoved(c.Mark)
	}
	return true
}

// noteAnswer resets the limit on pushes from a call's sender to the player to, if the call shows
// that the player has answered that sender.
func (r throttle) noteAnswer(to string, c call.Call) {
	if isPrompted(c) {
		delete(r, pair{to, c.From})
	}
}

// allows reports whether a call may be pushed now, and if so counts the push against the limit from
// the call's sender to its recipient, unless the recipient's own action led to the call.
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

// dropIdle forgets each pair of sender and recipient whose allowance of pushes is full again.
func (r throttle) dropIdle() {
	maps.DeleteFunc(r, func(_ pair, limiter *rate.Limiter) bool { return limiter.Tokens() >= unansweredPushes })
}
