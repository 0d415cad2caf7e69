package push

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A refusal is the error for a message that a push service has rejected.
type refusal struct {
	service, reason string
	status          int
	retryAfter      time.Duration
}

// refusalIn returns the [*refusal] in a push service's response, or nil if the message was
// accepted.
func refusalIn(response *http.Response) error {
	if response.StatusCode < http.StatusMultipleChoices {
		return nil
	}
	// A failed read is ignored, as the status says enough without the body.
	reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes))
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	return &refusal{response.Request.URL.Host, strings.TrimSpace(string(reason)), response.StatusCode, time.Duration(seconds) * time.Second}
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s answered %d: %s", r.service, r.status, r.reason)
}

// isTemporary reports whether the service is only busy, so that a retry soon is worthwhile.
func (r *refusal) isTemporary() bool {
	return (r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError) && r.retryAfter <= maxRetryAfter
}

// isSubscriptionGone reports whether the subscription no longer exists.
func (r *refusal) isSubscriptionGone() bool {
	return r.status == http.StatusNotFound || r.status == http.StatusGone
}
