package wall

import (
	"context"
	"fmt"
	"testing"
	"time"

	"tttd/internal/party/evening"
	"tttd/internal/party/tournament"
	"tttd/internal/people/player"
	"tttd/internal/testkit/testbed"
	"tttd/internal/views/lobby"
	"tttd/protocol"
	"tttd/room"
)

const moreThanAreListed = 30

var theHost, organiser = player.Caller{Host: true}, testbed.Caller("organiser")

type party struct {
	*testbed.Bed
	lobby Source
}

func atParty(t *testing.T, test func(party)) {
	t.Helper()
	testbed.Run(t, func(b *testbed.Bed) {
		tournaments := tournament.NewService(tournament.NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger)
		b.Go(func(ctx context.Context) { tournaments.Direct(ctx, b.Hub, testbed.RealTime) })
		evenings := &evening.Service{Store: b.Store, Tournaments: tournaments, Rooms: b.Rooms}
		test(party{b, Source{Lobby: &lobby.Lobby{Store: b.Store, Evenings: evenings, Tournaments: tournaments, People: b.People}}})
	})
}

func (p party) finish(code string) {
	p.OK(p.lobby.Tournaments.Start(p.Context(), code, theHost, 0))
	p.OK(p.lobby.Tournaments.Settle(p.Context(), code, theHost, 1, "p0"))
	p.Pass(0)
}

func (p party) checkPinned(pin, want string) {
	p.Helper()
	scene := testbed.Must(p.lobby.Scene(p.Context(), Pin{Code: pin, Loose: true}))
	testbed.Equal(p, "the pinned wall's tournament", scene.Tournament.Tournament, want)
}

func TestNoNumberOfGuestsDisplacesTheHostsTournament(t *testing.T) {
	atParty(t, func(p party) {
		hosts := testbed.Must(p.lobby.Tournaments.Create(p.Context(), theHost, protocol.TournamentOptions{}))
		for range moreThanAreListed {
			p.Pass(0)
			p.tournament(0)
		}
		p.OK(p.lobby.Tournaments.Start(p.Context(), p.tournament(2), organiser, 0))
		p.checkFeatured(hosts)
		testbed.Equal(p, "the lobby's first", testbed.Must(p.lobby.ListedTournaments(p.Context()))[0].Tournament, hosts)
	})
}

func TestAPauseKeepsTheWallAndAnEndGivesItBack(t *testing.T) {
	atParty(t, func(p party) {
		ctx, tournaments := p.Context(), p.lobby.Tournaments
		open := p.tournament(3)
		rehearsal := p.tournamentWith(protocol.TournamentOptions{Unrated: true}, 2)
		p.finish(rehearsal)
		p.Pass(afterEnd)
		p.checkFeatured(open)

		paused := p.tournament(2)
		p.OK(tournaments.Start(ctx, paused, organiser, 0))
		p.OK(tournaments.Pause(ctx, paused, organiser, true))
		p.checkFeatured(paused)
	})
}

func TestAWallOpenedOnATournamentFollowsItsPlayOffAndThenMovesOn(t *testing.T) {
	atParty(t, func(p party) {
		pinned, other := p.tournament(2), p.tournament(4)
		p.checkPinned(pinned, pinned)
		p.finish(pinned)
		p.checkPinned(pinned, pinned)

		playOff := testbed.Must(p.lobby.Tournaments.PlayOff(p.Context(), pinned, organiser, protocol.PlayOff{}, func(int) error { return nil }))
		p.checkPinned(pinned, playOff)
		p.OK(p.lobby.Tournaments.Settle(p.Context(), playOff, organiser, 1, "p0"))
		p.Pass(afterEnd + time.Second)
		p.checkPinned(pinned, other)
	})
}

func TestTheHostsChoiceEndsWithItsTournament(t *testing.T) {
	atParty(t, func(p party) {
		ctx, tournaments := p.Context(), p.lobby.Tournaments
		chosen, own := p.tournament(2), testbed.Must(tournaments.Create(ctx, theHost, protocol.TournamentOptions{Format: protocol.Arena}))
		p.OK(tournaments.Start(ctx, own, theHost, 0))
		p.OK(p.Store.SetSetting(ctx, "wall", chosen))
		p.finish(chosen)
		p.checkFeatured(chosen)
		p.Pass(afterEnd)
		p.checkFeatured(own)
		testbed.Must(tournaments.PlayOff(ctx, chosen, organiser, protocol.PlayOff{Players: []string{"p0", "p1"}}, func(int) error { return nil }))
		p.checkFeatured(own)
	})
}

func TestTheLastMoveIsSeenBeforeThePodium(t *testing.T) {
	atParty(t, func(p party) {
		code := p.tournament(2)
		p.finish(code)
		showing := Pin{Showing: []string{*testbed.Must(p.lobby.Tournaments.Get(p.Context(), code)).Matches[0].Room}}
		held := testbed.Must(p.lobby.Scene(p.Context(), showing))
		testbed.Equal(p, "rooms and podium at once", fmt.Sprint(len(held.Rooms), len(held.Tournament.Podium)), "1 0")
		p.Pass(resultTime)
		testbed.Equal(p, "the podium later", len(testbed.Must(p.lobby.Scene(p.Context(), showing)).Tournament.Podium), 2)
	})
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

func TestTheWallFeaturesTheTournamentThatMattersMost(t *testing.T) {
	atParty(t, func(p party) {
		ctx, tournaments := p.Context(), p.lobby.Tournaments
		p.checkFeatured("")
		small, big := p.tournament(2), p.tournament(4)
		p.checkFeatured(big)
		p.OK(tournaments.Start(ctx, small, organiser, 0))
		testbed.Equal(p, "the rooms of the round", len(p.checkFeatured(small).Rooms), 1)

		p.OK(tournaments.Settle(ctx, small, organiser, 1, "p0"))
		p.Pass(0)
		time.Sleep(time.Until(p.checkFeatured(small).Until))
		p.checkFeatured(big)
		p.OK(tournaments.Delete(ctx, big, organiser))
		p.checkFeatured("")
	})
}

func TestWhatIsUnreadableIsLeftOutAndFailsNothing(t *testing.T) {
	atParty(t, func(p party) {
		listed := protocol.Options{Listed: true}
		newRoom := func() string { return testbed.Must(p.Registry.Create(p.Context(), room.Setup{Options: listed})) }
		sound, notJSON, illegalMoves := newRoom(), newRoom(), newRoom()
		for _, code := range []string{sound, notJSON, illegalMoves} {
			p.Join(code, "Ana")
		}
		cup, damaged := p.tournament(2), p.tournament(3)
		p.Exec(`UPDATE rooms SET record = 'garbage' WHERE code = ?`, notJSON)
		p.Exec(`UPDATE rooms SET moved = '{"game":{"moves":[99]}}' WHERE code = ?`, illegalMoves)
		p.Exec(`UPDATE tournaments SET head = '{}' WHERE code = ?`, damaged)

		view := testbed.Must(p.lobby.View(p.Context()))
		testbed.Equal(p, "the lobby", fmt.Sprint(len(view.Rooms), len(view.Tournaments)), "1 1")
		testbed.Equal(p, "rooms on the wall", len(p.lobby.Summaries(p.checkFeatured(cup).Rooms)), 1)
	})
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
