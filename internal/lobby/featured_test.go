package lobby

import (
	"testing"
	"time"

	"tttd/internal/player"
	"tttd/internal/testbed"
	"tttd/protocol"
	"tttd/room"
)

var theHost = player.Caller{Host: true}

func (p party) finish(code string) {
	p.OK(p.lobby.Tournaments.Start(p.Context(), code, theHost))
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
		for range 3 * tournamentsShown {
			p.Pass(0)
			p.tournament(0)
		}
		p.OK(p.lobby.Tournaments.Start(p.Context(), p.tournament(2), organiser))
		p.checkFeatured(hosts)
		testbed.Equal(p, "the lobby's first", testbed.Must(p.lobby.ListedTournaments(p.Context()))[0].Tournament, hosts)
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

func TestAPauseKeepsTheWallAndARehearsalsEndGivesItBack(t *testing.T) {
	atParty(t, func(p party) {
		ctx, tournaments := p.Context(), p.lobby.Tournaments
		open := p.tournament(3)
		rehearsal := p.tournamentWith(protocol.TournamentOptions{Unrated: true}, 2)
		p.finish(rehearsal)
		p.checkFeatured(open)

		paused := p.tournament(2)
		p.OK(tournaments.Start(ctx, paused, organiser))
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
		p.Pass(championFirst + time.Second)
		p.checkPinned(pinned, other)
	})
}
