package hub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

var quiet = slog.New(slog.DiscardHandler)

func checkTaken(t *testing.T, inbox *Inbox, want ...Event) {
	t.Helper()
	got := inbox.Take()
	if len(got) != len(want) || slices.ContainsFunc(want, func(event Event) bool { return !slices.Contains(got, event) }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASubscriberGetsASweepAndThenEachOfItsEventsOnce(t *testing.T) {
	h := New(quiet)
	cup, other := Event{Kind: TournamentChanged, Tournament: "CUP"}, Event{Kind: TournamentChanged, Tournament: "OTHER"}
	one, unsubscribe := h.Subscribe([]Pattern{{Kind: TournamentChanged, Tournament: "CUP"}})
	every, _ := h.Subscribe(All(TournamentChanged))
	for _, event := range []Event{cup, other, cup, {Kind: RoomChanged}} {
		h.Publish(event)
	}
	checkTaken(t, one, Event{Kind: Sweep}, cup)
	checkTaken(t, every, Event{Kind: Sweep}, cup, other)

	unsubscribe()
	h.Publish(cup)
	h.Sweep()
	checkTaken(t, one)
	checkTaken(t, every, Event{Kind: Sweep}, cup)
}

func TestAStuckReaderBlocksNobodyAndGetsASweepForWhatItMissed(t *testing.T) {
	h := New(quiet)
	inbox, _ := h.Subscribe(All(ListedRoomMoved))
	inbox.Take()
	for i := range 3 * maxPending {
		h.Publish(Event{Kind: ListedRoomMoved, Room: fmt.Sprint(i)})
	}
	if got := inbox.Take(); len(got) > maxPending || !got.Has(Sweep) {
		t.Errorf("got %d events (a sweep: %v), want at most %d with a sweep", len(got), got.Has(Sweep), maxPending)
	}
}

func TestOnlyWhatIsPublishedHereGoesToOtherNodes(t *testing.T) {
	h := NewForCluster(quiet)
	h.Publish(Event{Kind: HostSettingsChanged})
	h.Publish(Event{Kind: BotRoomChanged, Room: "MINE"})
	h.Deliver(Event{Kind: RoomChanged})
	h.Sweep()
	checkTaken(t, h.Outgoing(), Event{Kind: HostSettingsChanged})
}

func TestAReactionRunsForEventsDeadlinesRetriesAndSweepsAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, began := New(quiet), time.Now()
		ctx, stop := context.WithCancel(t.Context())
		var runs []string
		go h.SweepPeriodically(ctx)
		go h.Follow(ctx, "test", All(HostSettingsChanged), func(_ context.Context, events Events) (time.Duration, error) {
			var kinds []Kind
			for _, event := range events {
				kinds = append(kinds, event.Kind)
			}
			runs = append(runs, fmt.Sprint(time.Since(began), kinds))
			switch len(runs) {
			case 2:
				return 0, errors.New("the store is down")
			case 3:
				panic("a bug")
			case 4:
				return 5 * time.Second, nil
			}
			return Never, nil
		})
		time.Sleep(10 * time.Second)
		h.Publish(Event{Kind: HostSettingsChanged})
		time.Sleep(time.Minute)
		stop()
		synctest.Wait()

		want := []string{"0s [sweep]", "10s [host]", "10.25s [host]", "10.75s [host]", "15.75s []", "1m0s [sweep]"}
		if !slices.Equal(runs, want) {
			t.Errorf("ran at %q, want %q", runs, want)
		}
	})
}
