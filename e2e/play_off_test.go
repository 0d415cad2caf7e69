package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// playedArena returns a finished arena in which everyone has played one game, and its entrants' ids, best first.
func playedArena(s harness.Server, beforeTheEnd func(tour harness.Tournament, ranked []string), names ...string) (tour harness.Tournament, ranked []string) {
	tour = s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 60_000}, names...)
	var present []*harness.Socket
	for _, who := range tour.Entrants {
		present = append(present, s.DialPersonal(who))
	}
	tour.Begin()
	matches := tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) == len(names)/2 }).Matches
	for _, socket := range present {
		socket.WS.CloseNow()
	}
	s.Advance(time.Second)
	for _, m := range matches {
		tour.Manage("POST", fmt.Sprintf("/matches/%d/settle", m.Match), `{"winner":"`+m.Players[0]+`"}`)
	}
	for _, row := range harness.Decode[protocol.Tournament](s.Get(tour.Path)).Standings {
		ranked = append(ranked, row.Player)
	}
	beforeTheEnd(tour, ranked)
	s.Advance(time.Minute)
	return tour, ranked
}

func startPlayOff(tour harness.Tournament, body string) harness.Tournament {
	tour.Code = harness.Decode[protocol.TournamentInvite](tour.API(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/play-off", body)).Tournament
	tour.Path = "/api/v1/tournaments/" + tour.Code
	return tour
}

func seedsOf(tour harness.Tournament) (ids []string) {
	for _, row := range harness.Decode[protocol.Tournament](tour.Get(tour.Path)).Standings {
		ids = append(ids, row.Player)
	}
	return ids
}

func TestAPlayOffIsForThoseWhoAreStillThereUnlessTheOrganiserChooses(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour, ranked := playedArena(s, func(tour harness.Tournament, ranked []string) {
			tour.Manage("POST", "/players/"+ranked[1]+"/rest", `{"resting":true}`)
		}, "A", "B", "C", "D", "E", "F", "G", "H")
		s.MustAPI(harness.HostToken, "PATCH", "players/"+ranked[0], `{"removed":true}`)
		path := "tournaments/" + tour.Code + "/play-off"

		byDefault := startPlayOff(tour, "")
		harness.Equal(s, fmt.Sprint(seedsOf(byDefault)), fmt.Sprint(ranked[2:6]))
		s.MustAPI(tour.Organiser.Token, "DELETE", "tournaments/"+byDefault.Code, "")

		offered := s.MustAPI(tour.Organiser.Token, "GET", path, "").Body
		harness.NotContains(s, offered, ranked[0])
		harness.Equal(s, fmt.Sprint(strings.Count(offered, `"player"`), strings.Count(offered, `"seeded":true`)), "7 4")
		harness.Equal(s, s.API(protocol.NewToken(), "GET", path, "").Outcome(), "403 forbidden")
		choose := func(ids ...string) string { return string(protocol.Encode(map[string]any{"players": ids})) }
		for _, bad := range []string{choose(ranked[0], ranked[2]), choose(ranked[2], ranked[2]), choose(ranked[2], "nobody")} {
			harness.Equal(s, s.API(tour.Organiser.Token, "POST", path, bad).Outcome(), "400 bad_options")
		}
		harness.Equal(s, fmt.Sprint(seedsOf(startPlayOff(tour, choose(ranked[7], ranked[1])))), fmt.Sprint([]string{ranked[1], ranked[7]}))
	})
}

func TestTheCrowdPlaysThePlayOffsChampion(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour, ranked := playedArena(s, func(harness.Tournament, []string) {}, "A", "B")
		playOff := startPlayOff(tour, "")
		crowd := "tournaments/" + tour.Code + "/crowd"
		harness.Equal(s, s.API(tour.Organiser.Token, "POST", crowd, "").Outcome(), "409 conflict")
		playOff.Manage("POST", "/matches/1/settle", `{"winner":"`+ranked[1]+`"}`)
		playOff.Until(harness.TournamentOver)

		s.MustAPI(harness.HostToken, "PATCH", "players/"+ranked[1], `{"removed":true}`)
		harness.Equal(s, s.API(tour.Organiser.Token, "POST", crowd, "").Outcome(), "409 conflict")
		s.MustAPI(harness.HostToken, "PATCH", "players/"+ranked[1], `{"removed":false}`)
		code := harness.Decode[protocol.Invite](s.MustAPI(tour.Organiser.Token, "POST", crowd, "")).Room
		harness.Equal(s, s.RoomState(code).Seats.O.Player, ranked[1])
	})
}
