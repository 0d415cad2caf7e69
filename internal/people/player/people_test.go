package player_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

func TestAChangeFromAnotherNodeIsShownByEventOrElseBySweep(t *testing.T) {
	for _, eventIsLost := range []bool{false, true} {
		testbed.Run(t, func(b *testbed.Bed) {
			ctx, code := b.Context(), testbed.Must(b.Registry.Create(b.Context(), room.Setup{}))
			ana, _ := b.Join(code, "Ana"), b.Join(code, "Bo")
			b.Hub.Drop = func() bool { return eventIsLost }
			b.Go(b.People.Follow)
			b.Pass(time.Second)

			b.OK(b.Store.SetName(ctx, testbed.ID("Bo"), "Boris"))
			b.OK(b.Store.Moderate(ctx, testbed.ID("Ana"), protocol.PlayerChange{Removed: new(true)}, false))
			_, err := b.People.Identify(ctx, testbed.Token("Ana"))
			testbed.Equal(b, "admitting Ana", protocol.CodeOf(err), protocol.CodeForbidden)
			if b.Pass(0); eventIsLost {
				testbed.Equal(b, "Ana's socket before a sweep", ana.Closed(), 0)
				b.Hub.Sweep()
				b.Pass(0)
			}
			seats := testbed.Must(b.Registry.State(ctx, code)).Seats
			testbed.Equal(b, "Ana's socket", ana.Closed(), protocol.CloseRemoved)
			testbed.Equal(b, "Ana's seat", seats.O, nil)
			testbed.Equal(b, "Bo's name", seats.X.Name, "Boris")
		})
	}
}

type watchedRooms struct {
	player.Rooms
	onReview func()
}

func (r watchedRooms) Review(context.Context, string) { r.onReview() }

// A tournament tells all its names apart again in each edition, so an edition for each entrant
// would stall a big arena.
func TestASweepShowsAllItsChangesInOneEdition(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		const entrants = 100
		b.Hub.Drop = func() bool { return true }
		b.Go(b.People.Follow)
		b.Pass(time.Second)
		editions := make(chan int64, entrants)
		b.People.Rooms = watchedRooms{b.Rooms, func() { editions <- b.People.Edition() }}
		for number := range entrants {
			name := fmt.Sprint("Guest", number)
			b.OK(b.Store.SetName(b.Context(), testbed.ID(name), name))
		}

		b.Hub.Sweep()
		b.Pass(0)
		testbed.Equal(b, "the reviews", len(editions), entrants)
		for range entrants {
			testbed.Equal(b, "the edition at a review", <-editions, b.People.Edition())
		}
	})
}

func TestOnlyWhoeverHasReadANameIsWokenByItsChange(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		inbox := hub.NewInbox()
		watch := b.Hub.Watch(inbox)
		wokenBy := func(name string) bool {
			testbed.Must(b.People.Rename(b.Context(), testbed.ID(name), name+" again"))
			return len(inbox.Take()) > 0
		}
		for _, shown := range []string{"Ana", "Bo"} {
			testbed.Must(b.People.Known(watch.Begin(b.Context()), testbed.ID(shown)))
			watch.End()
			testbed.Equal(b, "Ana's rename, while showing "+shown, wokenBy("Ana"), shown == "Ana")
			testbed.Equal(b, "Bo's rename, while showing "+shown, wokenBy("Bo"), shown == "Bo")
		}
	})
}
