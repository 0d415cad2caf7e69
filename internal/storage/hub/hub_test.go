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

func checkTaken(t *testing.T, inbox *Inbox, want ...Hint) {
	t.Helper()
	got := inbox.Take()
	if len(got) != len(want) || slices.ContainsFunc(want, func(hint Hint) bool { return !slices.Contains(got, hint) }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASubscriberGetsASweepAndThenEachOfItsHintsOnce(t *testing.T) {
	h := New(quiet)
	cup, other := Hint{Kind: TournamentChanged, Tournament: "CUP"}, Hint{Kind: TournamentChanged, Tournament: "OTHER"}
	one, unsubscribe := h.Subscribe([]Pattern{{Kind: TournamentChanged, Tournament: "CUP"}})
	every, _ := h.Subscribe(All(TournamentChanged))
	for _, hint := range []Hint{cup, other, cup, {Kind: RoomChanged}} {
		h.Publish(hint)
	}
	checkTaken(t, one, Hint{Kind: Sweep}, cup)
	checkTaken(t, every, Hint{Kind: Sweep}, cup, other)

	unsubscribe()
	h.Publish(cup)
	h.Sweep()
	checkTaken(t, one)
	checkTaken(t, every, Hint{Kind: Sweep}, cup)
}

func TestAStuckReaderBlocksNobodyAndGetsASweepForWhatItMissed(t *testing.T) {
	h := New(quiet)
	inbox, _ := h.Subscribe(All(ListedRoomMoved))
	inbox.Take()
	for i := range 3 * mostPending {
		h.Publish(Hint{Kind: ListedRoomMoved, Room: fmt.Sprint(i)})
	}
	if got := inbox.Take(); len(got) > mostPending || !got.Has(Sweep) {
		t.Errorf("got %d hints (a sweep: %v), want at most %d with a sweep", len(got), got.Has(Sweep), mostPending)
	}
}

func TestOnlyWhatIsPublishedHereGoesToOtherNodes(t *testing.T) {
	h := NewForCluster(quiet)
	h.Publish(Hint{Kind: HostDecided})
	h.Publish(Hint{Kind: BotRoomChanged, Room: "MINE"})
	h.Deliver(Hint{Kind: RoomChanged})
	h.Sweep()
	checkTaken(t, h.Outgoing(), Hint{Kind: HostDecided})
}

func TestAReactionRunsForHintsDeadlinesRetriesAndSweepsAndNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, began := New(quiet), time.Now()
		ctx, stop := context.WithCancel(t.Context())
		var runs []string
		go h.SweepSlowly(ctx)
		go h.Follow(ctx, "test", All(HostDecided), func(_ context.Context, hints Hints) (time.Duration, error) {
			var kinds []Kind
			for _, hint := range hints {
				kinds = append(kinds, hint.Kind)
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
		h.Publish(Hint{Kind: HostDecided})
		time.Sleep(time.Minute)
		stop()
		synctest.Wait()

		want := []string{"0s [sweep]", "10s [host]", "10.25s [host]", "10.75s [host]", "15.75s []", "1m0s [sweep]"}
		if !slices.Equal(runs, want) {
			t.Errorf("ran at %q, want %q", runs, want)
		}
	})
}
