package certs

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mholt/acmez/v3/acme"
)

func TestNoHourHasMoreThanFiveFailedValidations(t *testing.T) {
	var tries retries
	times := []time.Duration{0}
	for range 50 {
		times = append(times, times[len(times)-1]+tries.waitAfter(fmt.Errorf("solving: %w", acme.Problem{Type: acme.ProblemTypeDNS, Status: 400})))
	}
	for i, sixth := range times[5:] {
		if sixth-times[i] < time.Hour {
			t.Fatalf("tries %d to %d fall within an hour: %v", i+1, i+6, times)
		}
	}
}

func TestAnAuthorityThatIsDownIsAskedAgainSoonAndIsNotTakenForDNS(t *testing.T) {
	for _, failure := range []error{acme.Problem{Type: acme.ProblemTypeRateLimited, Status: 503}, errors.New("connection refused")} {
		var tries retries
		if wait, why := tries.waitAfter(failure), new(Keeper).explain(failure).Error(); wait != firstWait || strings.Contains(why, "DNS") {
			t.Errorf("got a wait of %v and %q, want %v and no word of DNS", wait, why, firstWait)
		}
	}
}
