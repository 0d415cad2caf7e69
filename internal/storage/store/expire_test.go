package store

import (
	"log/slog"
	"testing"
	"time"

	"tttd/internal/storage/hub"
	"tttd/room"
)

func TestExpiringWakesReadersOnlyIfSomethingHasGone(t *testing.T) {
	events := hub.New(slog.New(slog.DiscardHandler))
	s := must(OpenMemory(t.Context(), Config{Hub: events}))
	defer s.Close()
	must(room.NewRegistry(room.Config{Store: s}).Create(t.Context(), room.Setup{}))
	inbox, unsubscribe := events.Subscribe(nil)
	defer unsubscribe()
	inbox.Take()

	for _, c := range []struct {
		after time.Duration
		wakes bool
	}{{time.Minute, false}, {2 * time.Hour, true}, {3 * time.Hour, false}} {
		err := s.Expire(t.Context(), time.Now().Add(c.after), Lifetimes{UnplayedRooms: time.Hour, UnseenResults: time.Hour})
		if woke := inbox.Take().Has(hub.Sweep); woke != c.wakes || err != nil {
			t.Errorf("after %v: woke is %t (%v), want %t", c.after, woke, err, c.wakes)
		}
	}
}
