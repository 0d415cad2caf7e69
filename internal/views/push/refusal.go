package push

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A refusal is a push service's answer to a message that it has not taken.
type refusal struct {
	service, reason string
	status          int
	retryAfter      time.Duration
}

// refusalIn returns nil for a message that was taken.
func refusalIn(response *http.Response) error {
	if response.StatusCode < http.StatusMultipleChoices {
		return nil
	}
	reason, _ := io.ReadAll(io.LimitReader(response.Body, maxReasonBytes)) // the status says enough without it
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	return &refusal{response.Request.URL.Host, strings.TrimSpace(string(reason)), response.StatusCode, time.Duration(seconds) * time.Second}
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s answered %d: %s", r.service, r.status, r.reason)
}

// isTemporary reports whether the service is only busy, and will soon take the message.
func (r *refusal) isTemporary() bool {
	return (r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError) && r.retryAfter <= maxRetryAfter
}

// isSubscriptionGone reports whether the subscription no longer exists.
func (r *refusal) isSubscriptionGone() bool {
	return r.status == http.StatusNotFound || r.status == http.StatusGone
}
