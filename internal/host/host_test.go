package host

import (
	"context"
	"testing"
	"time"

	"tttd/internal/hub"
	"tttd/internal/player"
	"tttd/internal/testbed"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

var (
	remove         = protocol.PlayerChange{Removed: new(true)}
	restore        = protocol.PlayerChange{Removed: new(false)}
	chatOffSetting = protocol.HostSettings{Chat: new(false)}
)

// noRooms is a node that has no room in memory.
type noRooms struct{}

func (noRooms) Order(context.Context, string, room.Order) error { return room.ErrNotFound }

func newHost(b *testbed.Bed, here Rooms) *Host {
	h := &Host{Store: b.Store, Tournaments: tournament.NewService(b.Store, b.Rooms, b.People), AnyRoom: b.Rooms, RoomsHere: here, People: b.People}
	b.People.Tournaments = h.Tournaments
	b.OK(h.Refresh(b.Context()))
	return h
}

func following(b *testbed.Bed, hints *hub.Hub) *Host {
	h := newHost(b, b.Rooms)
	b.Go(func(ctx context.Context) { h.Follow(ctx, hints) })
	b.Pass(0)
	return h
}

func newRoom(b *testbed.Bed) string {
	return testbed.Must(b.Registry.Create(b.Context(), room.Setup{}))
}

func TestADecisionHoldsHereOnceItIsAnswered(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		h, ctx, code := newHost(b, b.Rooms), b.Context(), newRoom(b)
		ana, bo := b.Join(code, "Ana"), b.Join(code, "Bo")
		cup := testbed.Must(h.Tournaments.Create(ctx, player.Caller{Host: true}, protocol.TournamentOptions{}))
		for _, name := range []string{"Ana", "Bo"} {
			b.OK(h.Tournaments.Enter(ctx, cup, testbed.Caller(testbed.ID(name)), protocol.Entry{Name: name}))
		}

		b.OK(h.ChangePlayer(ctx, testbed.ID("Bo"), protocol.PlayerChange{Name: new("  Polite ")}))
		b.OK(h.ChangePlayer(ctx, testbed.ID("Ana"), remove))
		b.OK(h.Apply(ctx, chatOffSetting))
		testbed.Equal(b, "Bo's seat", b.Stored(code).Seats.X.Name, "Polite")
		testbed.Equal(b, "Ana's socket", ana.Closed(), protocol.CloseRemoved)
		testbed.Equal(b, "Bo's welcomes", bo.Welcomes(), 2)
		testbed.Equal(b, "Bo renaming", protocol.CodeOf(h.AllowRename(testbed.ID("Bo"))), protocol.CodeForbidden)
		if left := testbed.Must(h.Tournaments.Get(ctx, cup)).Standings; len(left) != 1 || left[0].Name != "Polite" {
			b.Errorf("the entrants are %+v, want only Polite", left)
		}
		if view := testbed.Must(h.View(ctx)); view.Chat || len(view.Removed) != 1 || len(view.Rooms) != 1 || len(view.Tournaments) != 1 {
			b.Errorf("the view is %+v, want chat off and one of everything", view)
		}
	})
}

func TestAnotherNodeFollowsByHintAndTheRequestDoesNotWaitForIt(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		deciding, other := newHost(b, noRooms{}), following(b, b.Hub)
		ana := b.Join(newRoom(b), "Ana")

		began := time.Now()
		b.OK(deciding.ChangePlayer(b.Context(), testbed.ID("Ana"), remove))
		b.OK(deciding.Apply(b.Context(), chatOffSetting))
		if took := time.Since(began); took > 20*time.Millisecond {
			b.Errorf("the requests took %v of fake time, want only the store's batches", took)
		}
		b.Pass(0)
		testbed.Equal(b, "Ana's socket", ana.Closed(), protocol.CloseRemoved)
		testbed.Equal(b, "chat at the other node", other.ChatAllowed(), false)
	})
}

func TestALostHintLetsNobodyInAndOnlyDelaysTheRooms(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		deaf := hub.New(b.Logger)
		deciding, other := newHost(b, noRooms{}), following(b, deaf)
		ana := b.Join(newRoom(b), "Ana")
		admit := func() protocol.Code {
			_, err := other.People.Identify(b.Context(), testbed.Token("Ana"))
			return protocol.CodeOf(err)
		}

		b.OK(deciding.ChangePlayer(b.Context(), testbed.ID("Ana"), remove))
		testbed.Equal(b, "admitting Ana", admit(), protocol.CodeForbidden)
		deaf.Sweep()
		b.Pass(0)
		testbed.Equal(b, "Ana's socket after a sweep", ana.Closed(), protocol.CloseRemoved)
		b.OK(deciding.ChangePlayer(b.Context(), testbed.ID("Ana"), restore))
		testbed.Equal(b, "admitting her again", admit(), "")
	})
}

func TestAStuckRoomHearsLaterAndTheOthersHearOnce(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		h, stuck := following(b, b.Hub), newRoom(b)
		ana, cy, bo := b.Join(stuck, "Ana"), b.Join(stuck, "Cy"), b.Join(newRoom(b), "Bo")
		b.Rooms.SetStuck(stuck, true)
		b.OK(h.Apply(b.Context(), chatOffSetting))
		b.OK(h.ChangePlayer(b.Context(), testbed.ID("Ana"), remove))
		b.OK(h.ChangePlayer(b.Context(), testbed.ID("Cy"), remove))
		b.OK(h.ChangePlayer(b.Context(), testbed.ID("Cy"), restore))
		b.Pass(time.Minute)
		testbed.Equal(b, "Bo's welcomes", bo.Welcomes(), 2)

		b.Rooms.SetStuck(stuck, false)
		b.Pass(tellWithin + retryAfter)
		testbed.Equal(b, "Ana's socket", ana.Closed(), protocol.CloseRemoved)
		testbed.Equal(b, "the socket of Cy, who was let back in", cy.Closed(), 0)
		testbed.Equal(b, "Cy's welcomes", cy.Welcomes(), 2)
	})
}
