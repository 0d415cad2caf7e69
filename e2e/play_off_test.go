package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// playedArena returns a finished arena in which everyone has played one game, and its entrants' ids, best first.
func playedArena(s Server, beforeTheEnd func(tour Tournament, ranked []string), names ...string) (tour Tournament, ranked []string) {
	tour = s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 60_000}, names...)
	var present []*Socket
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
	for _, row := range Decode[protocol.Tournament](s.Get(tour.Path)).Standings {
		ranked = append(ranked, row.Player)
	}
	beforeTheEnd(tour, ranked)
	s.Advance(time.Minute)
	return tour, ranked
}

func startPlayOff(tour Tournament, body string) Tournament {
	tour.Code = Decode[protocol.TournamentInvite](tour.API(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/play-off", body)).Tournament
	tour.Path = "/api/v1/tournaments/" + tour.Code
	return tour
}

func seedsOf(tour Tournament) (ids []string) {
	for _, row := range Decode[protocol.Tournament](tour.Get(tour.Path)).Standings {
		ids = append(ids, row.Player)
	}
	return ids
}

func TestAPlayOffIsForThoseWhoAreStillThereUnlessTheOrganiserChooses(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour, ranked := playedArena(s, func(tour Tournament, ranked []string) {
			tour.Manage("POST", "/players/"+ranked[1]+"/rest", `{"resting":true}`)
		}, "A", "B", "C", "D", "E", "F", "G", "H")
		s.MustAPI(HostToken, "PATCH", "players/"+ranked[0], `{"removed":true}`)
		path := "tournaments/" + tour.Code + "/play-off"

		byDefault := startPlayOff(tour, "")
		Equal(s, fmt.Sprint(seedsOf(byDefault)), fmt.Sprint(ranked[2:6]))
		s.MustAPI(tour.Organiser.Token, "DELETE", "tournaments/"+byDefault.Code, "")

		offered := s.MustAPI(tour.Organiser.Token, "GET", path, "").Body
		NotContains(s, offered, ranked[0])
		Equal(s, fmt.Sprint(strings.Count(offered, `"player"`), strings.Count(offered, `"seeded":true`)), "7 4")
		Equal(s, s.API(protocol.NewToken(), "GET", path, "").Outcome(), "403 forbidden")
		choose := func(ids ...string) string { return string(protocol.Encode(map[string]any{"players": ids})) }
		for _, bad := range []string{choose(ranked[0], ranked[2]), choose(ranked[2], ranked[2]), choose(ranked[2], "nobody")} {
			Equal(s, s.API(tour.Organiser.Token, "POST", path, bad).Outcome(), "400 bad_options")
		}
		Equal(s, fmt.Sprint(seedsOf(startPlayOff(tour, choose(ranked[7], ranked[1])))), fmt.Sprint([]string{ranked[1], ranked[7]}))
	})
}

func TestTheCrowdPlaysThePlayOffsChampion(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour, ranked := playedArena(s, func(Tournament, []string) {}, "A", "B")
		playOff := startPlayOff(tour, "")
		crowd := "tournaments/" + tour.Code + "/crowd"
		Equal(s, s.API(tour.Organiser.Token, "POST", crowd, "").Outcome(), "409 conflict")
		playOff.Manage("POST", "/matches/1/settle", `{"winner":"`+ranked[1]+`"}`)
		playOff.Until(TournamentOver)

		s.MustAPI(HostToken, "PATCH", "players/"+ranked[1], `{"removed":true}`)
		Equal(s, s.API(tour.Organiser.Token, "POST", crowd, "").Outcome(), "409 conflict")
		s.MustAPI(HostToken, "PATCH", "players/"+ranked[1], `{"removed":false}`)
		code := Decode[protocol.Invite](s.MustAPI(tour.Organiser.Token, "POST", crowd, "")).Room
		Equal(s, s.RoomState(code).Seats.O.Player, ranked[1])
	})
}
