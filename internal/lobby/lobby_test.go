package lobby

import (
	"context"
	"fmt"
	"testing"
	"time"

	"tttd/internal/call"
	"tttd/internal/testbed"
	"tttd/internal/tournament"
	"tttd/protocol"
	"tttd/room"
)

var organiser = testbed.Caller("organiser")

type party struct {
	*testbed.Bed
	lobby *Lobby
}

func atParty(t *testing.T, test func(party)) {
	t.Helper()
	testbed.Run(t, func(b *testbed.Bed) {
		l := &Lobby{Store: b.Store, Rooms: b.Rooms, Tournaments: tournament.NewService(tournament.NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger), People: b.People}
		b.People.Tournaments, l.Calls = l.Tournaments, &call.Calls{Store: b.Store, Tournaments: l.Tournaments.Records}
		b.Go(func(ctx context.Context) { l.WatchSeekers(ctx, b.Hub, testbed.RealTime) })
		b.Go(func(ctx context.Context) { l.Tournaments.Direct(ctx, b.Hub, testbed.RealTime) })
		test(party{b, l})
	})
}

func (p party) room(options protocol.Options) string {
	p.Pass(0)
	return testbed.Must(p.Registry.Create(p.Context(), room.Setup{Options: options}))
}

func (p party) tournament(entrants int) string {
	return p.tournamentWith(protocol.TournamentOptions{NoShowMS: time.Hour.Milliseconds()}, entrants)
}

func (p party) tournamentWith(options protocol.TournamentOptions, entrants int) string {
	code := testbed.Must(p.lobby.Tournaments.Create(p.Context(), organiser, options))
	for i := range entrants {
		p.OK(p.lobby.Tournaments.Enter(p.Context(), code, testbed.Caller(fmt.Sprint("p", i)), protocol.Entry{Name: "P"}, func() error { return nil }))
	}
	return code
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

func (p party) checkFeatured(want string) Scene {
	p.Helper()
	scene, got := testbed.Must(p.lobby.Scene(p.Context(), Pin{})), ""
	if scene.Tournament != nil {
		got = scene.Tournament.Tournament
	}
	testbed.Equal(p, "the wall's tournament", got, want)
	return scene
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

func TestWhatIsUnreadableIsLeftOutAndFailsNothing(t *testing.T) {
	atParty(t, func(p party) {
		listed := protocol.Options{Listed: true}
		sound, notJSON, illegalMoves := p.room(listed), p.room(listed), p.room(listed)
		for _, code := range []string{sound, notJSON, illegalMoves} {
			p.Join(code, "Ana")
		}
		cup, damaged := p.tournament(2), p.tournament(3)
		p.Exec(`UPDATE rooms SET record = 'garbage' WHERE code = ?`, notJSON)
		p.Exec(`UPDATE rooms SET moved = '{"game":{"moves":[99]}}' WHERE code = ?`, illegalMoves)
		p.Exec(`UPDATE tournaments SET head = '{}' WHERE code = ?`, damaged)

		p.checkLobby(sound, cup)
		testbed.Equal(p, "rooms on the wall", len(p.lobby.Wall(p.checkFeatured(cup)).Rooms), 1)
	})
}

func TestTheWallFeaturesTheTournamentThatMattersMost(t *testing.T) {
	atParty(t, func(p party) {
		ctx, tournaments := p.Context(), p.lobby.Tournaments
		p.checkFeatured("")
		small, big := p.tournament(2), p.tournament(4)
		p.checkFeatured(big)
		p.OK(tournaments.Start(ctx, small, organiser))
		testbed.Equal(p, "the rooms of the round", len(p.checkFeatured(small).Rooms), 1)

		p.OK(tournaments.Settle(ctx, small, organiser, 1, "p0"))
		p.Pass(0)
		time.Sleep(time.Until(p.checkFeatured(small).Until))
		p.checkFeatured(big)
		p.OK(tournaments.Delete(ctx, big, organiser))
		time.Sleep(time.Until(p.checkFeatured(small).Until))
		p.checkFeatured("")
	})
}
