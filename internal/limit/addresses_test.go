package limit

import (
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/testbed"
	"tttd/protocol"
)

func TestOneAddressesSearchesWaitForEachOtherAndForNobodyElses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits := NewAddresses(Default(), slog.New(slog.DiscardHandler))
		greedy, other := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
		var began, refused atomic.Int64
		slowly := func() (any, error) {
			began.Add(1)
			time.Sleep(waitForPlace * 2 / 3)
			return nil, nil
		}
		var asking sync.WaitGroup
		for range 200 {
			asking.Go(func() {
				if _, err := limits.InTurn(t.Context(), greedy, Hints, slowly); protocol.CodeOf(err) == protocol.CodeRateLimited {
					refused.Add(1)
				}
			})
		}
		synctest.Wait()
		testbed.Equal(t, "at once", began.Load(), placesFor[Hints])
		asked := time.Now()
		testbed.Must(limits.InTurn(t.Context(), other, Hints, func() (any, error) { return nil, nil }))
		testbed.Equal(t, "its wait", time.Since(asked), 0)
		asking.Wait()
		testbed.Equal(t, "refused", refused.Load(), 200-2*placesFor[Hints])
	})
}
