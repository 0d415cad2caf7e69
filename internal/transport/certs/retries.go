package certs

import (
	"errors"
	"net/http"
	"time"

	"github.com/mholt/acmez/v3/acme"
)

// waitsAfterRefusals are the pauses after the authority's first, second and later refusals. They
// keep within the five failed validations an hour that Let's Encrypt allows. The last one repeats.
var waitsAfterRefusals = []time.Duration{time.Minute, 4 * time.Minute, 10 * time.Minute, 20 * time.Minute, 25 * time.Minute}

// After a failure to get a certificate that is not a refusal, such as an authority that is down,
// the pause doubles from firstWait up to longestWait. The authority does not hold such failures
// against the domain.
const firstWait, longestWait = 2 * time.Second, 10 * time.Minute

// retries tracks the failures since there last was a certificate, to choose the next pause.
type retries struct {
	refusals int
	lastWait time.Duration
}

func (r *retries) waitAfter(failure error) time.Duration {
	if isRefusal(failure) {
		r.refusals++
		return waitsAfterRefusals[min(r.refusals, len(waitsAfterRefusals))-1]
	}
	r.lastWait = min(max(2*r.lastWait, firstWait), longestWait)
	return r.lastWait
}

// isRefusal reports whether the authority examined the request and found fault with it. An
// authority that is down or busy has not refused.
func isRefusal(err error) bool {
	problem, answered := errors.AsType[acme.Problem](err)
	isBusy := problem.Type == acme.ProblemTypeRateLimited && problem.Status != http.StatusTooManyRequests
	return answered && problem.Status < http.StatusInternalServerError && problem.Type != acme.ProblemTypeServerInternal && !isBusy
}
