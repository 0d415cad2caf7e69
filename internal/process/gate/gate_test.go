package gate

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"tttd/internal/process/panics"
	"tttd/protocol"
)

var greedy, other = []netip.Addr{netip.MustParseAddr("192.0.2.1")}, []netip.Addr{netip.MustParseAddr("192.0.2.2")}

// A queue is a gate with one place, in which each part of a piece of work takes a second. Work of
// equal length is of one kind.
type queue struct {
	*testing.T
	gate    *Gate
	working sync.WaitGroup
	parts   []string
}

func withQueue(t *testing.T, test func(*queue)) {
	synctest.Test(t, func(t *testing.T) { test(&queue{T: t, gate: newGate(1)}) })
}

func (q *queue) add(from []netip.Addr, name string, parts int) {
	q.working.Go(func() {
		q.gate.Do(q.Context(), Job{WantedBy: from, Kind: fmt.Sprint(parts)}, func(ctx context.Context) error {
			for part := range parts {
				if part > 0 {
					Yield(ctx)
				}
				q.parts = append(q.parts, name)
				time.Sleep(time.Second)
			}
			return nil
		})
	})
	synctest.Wait()
}

func (q *queue) check(want string) {
	q.Helper()
	q.working.Wait()
	if got := strings.Join(q.parts, ""); got != want || q.gate.free != 1 || len(q.gate.lanes)+len(q.gate.order) > 0 {
		q.Errorf("got %s and the gate %+v, want %s and an empty gate", got, q.gate, want)
	}
}

func TestAGreedyAddressDelaysAnotherByOneTurn(t *testing.T) {
	withQueue(t, func(q *queue) {
		for range 5 {
			q.add(greedy, "g", 1)
		}
		q.add(other, "o", 2)
		q.check("gogoggg")
	})
}

func TestSharedWorkWaitsInTheShortestLane(t *testing.T) {
	withQueue(t, func(q *queue) {
		for range 4 {
			q.add(greedy, "g", 1)
		}
		q.add(slices.Concat(greedy, other), "s", 1)
		q.check("gsggg")
	})
}

func TestAnAddressFinishesLongWorkInOrderAndFitsOtherKindsBetween(t *testing.T) {
	withQueue(t, func(q *queue) {
		for _, name := range strings.Split("abcdef", "") {
			q.add(greedy, name, 3)
		}
		q.add(greedy, "!", 1)
		q.check("ab!ababcdcdcdefefef")
	})
}

func TestWorkThatWaitsTooLongIsRefusedAndLeavesNoTrace(t *testing.T) {
	withQueue(t, func(q *queue) {
		q.add(greedy, "g", 1)
		unwanted := func(context.Context) error { return errors.New("it ran") }
		if err := q.gate.Do(q.Context(), Job{WantedBy: greedy, MaxWait: time.Second / 4}, unwanted); protocol.CodeOf(err) != protocol.CodeRateLimited {
			t.Errorf("got %v, want rate_limited", err)
		}
		ctx, cancel := context.WithTimeout(q.Context(), time.Second/4)
		defer cancel()
		if err := q.gate.Do(ctx, Job{WantedBy: other}, unwanted); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want the context's error", err)
		}
		q.check("g")
	})
}

func TestWorkHoldsNoPlaceWhileItStepsAsideOrOnceItHasPanicked(t *testing.T) {
	withQueue(t, func(q *queue) {
		panics.Catch(func() error {
			return q.gate.Do(q.Context(), Job{WantedBy: greedy}, func(ctx context.Context) error {
				ReleaseWhile(ctx, func() error {
					q.add(other, "o", 2)
					q.working.Wait()
					return nil
				})
				return q.gate.Do(ctx, Job{WantedBy: greedy}, func(context.Context) error { panic("work within work") })
			})
		})
		q.check("oo")
	})
}
