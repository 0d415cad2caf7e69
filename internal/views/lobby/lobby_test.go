package lobby

import (
	"context"
	"fmt"
	"testing"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/testkit/testbed"
	"tttd/internal/views/call"
	"tttd/protocol"
	"tttd/room"
)

type party struct {
	*testbed.Bed
	lobby *Lobby
}

func atParty(t *testing.T, test func(party)) {
	t.Helper()
	testbed.Run(t, func(b *testbed.Bed) {
		l := &Lobby{Store: b.Store, Rooms: b.Rooms, Tournaments: tournament.NewService(tournament.NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger), People: b.People}
		l.Evenings = &evening.Service{Store: b.Store, Tournaments: l.Tournaments, Rooms: b.Rooms}
		b.People.Tournaments, l.Calls = l.Tournaments, &call.Calls{Store: b.Store, Tournaments: l.Tournaments.Records}
		b.Go(func(ctx context.Context) { l.WatchSeekers(ctx, b.Hub) })
		b.Go(func(ctx context.Context) { l.Tournaments.Direct(ctx, b.Hub, testbed.RealTime) })
		test(party{b, l})
	})
}

func (p party) room(options protocol.Options) string {
	p.Pass(0)
	return testbed.Must(p.Registry.Create(p.Context(), room.Setup{Options: options}))
}

func (p party) checkLobby(want ...string) {
	p.Helper()
	view := testbed.Must(p.lobby.View(p.Context()))
	var got []string
	for _, r := range view.Rooms {
		got = append(got, r.Room)
	}
	for _, t := range view.Tournaments {
		got = append(got, t.Tournament)
	}
	testbed.Equal(p, "the lobby", fmt.Sprint(got), fmt.Sprint(want))
}

func TestTheLobbyHasTheListedRoomsThatSomebodyIsIn(t *testing.T) {
	atParty(t, func(p party) {
		listed := protocol.Options{Listed: true}
		older, newer := p.room(listed), p.room(listed)
		p.room(listed)
		p.Join(p.room(protocol.Options{}), "Cy")
		ana := p.Join(older, "Ana")
		p.Join(newer, "Bo")
		p.checkLobby(newer, older)

		ana.Leave()
		p.Pass(10 * time.Second)
		p.checkLobby(newer)
	})
}

func TestNoNumberOfGuestsDisplacesTheHostsRoomAndWatchersAloneListNone(t *testing.T) {
	atParty(t, func(p party) {
		listed := protocol.Options{Listed: true}
		hosts := testbed.Must(p.Registry.Create(p.Context(), room.Setup{Options: listed, Featured: true}))
		guests := p.room(listed)
		p.Join(hosts, "Ana")
		p.Join(guests, "Bo")
		for range roomsShown {
			testbed.Must(p.Registry.Join(p.Context(), p.room(listed), room.Guest{Watch: true, Peer: &testbed.Visitor{}}))
		}
		p.Pass(0)
		p.checkLobby(hosts, guests)

		for range roomsShown {
			p.Join(p.room(listed), "Cy")
		}
		testbed.Equal(p, "the lobby's first", testbed.Must(p.lobby.ListedRooms(p.Context()))[0].Code, hosts)
	})
}
