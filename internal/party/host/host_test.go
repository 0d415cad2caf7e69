package host

import (
	"testing"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/storage/hub"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

var (
	remove         = protocol.PlayerChange{Removed: new(true)}
	chatOffSetting = protocol.HostSettings{Chat: new(false)}
)

func newHost(b *testbed.Bed, events *hub.Hub) *Host {
	tournaments := tournament.NewService(tournament.NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger)
	b.People.Tournaments = tournaments
	h := &Host{Store: b.Store, Hub: events, Chat: new(ChatSwitch), Tournaments: tournaments, Rooms: b.Rooms, People: b.People}
	h.Evenings = &evening.Service{Store: b.Store, Tournaments: tournaments, Rooms: b.Rooms}
	b.ChatAllowed = h.Chat.IsOn
	b.OK(h.Refresh(b.Context()))
	return h
}

func TestADecisionHoldsHereOnceItIsAnswered(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		h, ctx, code := newHost(b, b.Hub), b.Context(), testbed.Must(b.Registry.Create(b.Context(), room.Setup{}))
		ana, bo := b.Join(code, "Ana"), b.Join(code, "Bo")
		cup := testbed.Must(h.Tournaments.Create(ctx, player.Caller{Host: true}, protocol.TournamentOptions{}))
		for _, name := range []string{"Ana", "Bo"} {
			b.OK(h.Tournaments.Enter(ctx, cup, testbed.Caller(testbed.ID(name)), protocol.Entry{}, func() error { return nil }))
		}

		b.OK(b.People.Moderate(ctx, testbed.ID("Bo"), protocol.PlayerChange{Name: new("  Polite ")}))
		b.OK(b.People.Moderate(ctx, testbed.ID("Ana"), remove))
		b.OK(h.Apply(ctx, chatOffSetting))
		seats := testbed.Must(b.Registry.State(ctx, code)).Seats
		testbed.Equal(b, "Ana's seat", seats.O, nil)
		testbed.Equal(b, "Bo's seat", seats.X.Name, "Polite")
		testbed.Equal(b, "Ana's socket", ana.Closed(), protocol.CloseRemoved)
		testbed.Equal(b, "Bo's welcomes", bo.Welcomes(), 2)
		testbed.Equal(b, "Bo renaming", protocol.CodeOf(b.People.AllowRename(ctx, testbed.ID("Bo"))), protocol.CodeForbidden)
		if left := testbed.Must(h.Tournaments.Get(ctx, cup)).Standings; len(left) != 1 || left[0].Name != "Polite" {
			b.Errorf("the entrants are %+v, want only Polite", left)
		}
		if view := testbed.Must(h.View(ctx)); view.Chat || len(view.Removed) != 1 || len(view.Rooms) != 1 || len(view.Tournaments) != 1 {
			b.Errorf("the view is %+v, want chat off and one of everything", view)
		}
	})
}

func TestASettingFromAnotherNodeIsFollowedByEventOrElseBySweep(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		deaf := hub.New(b.Logger)
		hearing, notHearing := newHost(b, b.Hub), newHost(b, deaf)
		b.Go(hearing.Follow)
		b.Go(notHearing.Follow)
		b.Pass(time.Second)

		b.OK(b.Store.SetSetting(b.Context(), chatSetting, off))
		b.Pass(0)
		testbed.Equal(b, "chat with the event", hearing.Chat.IsOn(), false)
		testbed.Equal(b, "chat without it", notHearing.Chat.IsOn(), true)
		deaf.Sweep()
		b.Pass(0)
		testbed.Equal(b, "chat after a sweep", notHearing.Chat.IsOn(), false)
	})
}
