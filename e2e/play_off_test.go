package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// playedArena returns a finished arena in which everyone has played one game, and its entrants'
// ids, best first.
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

func listTournaments(s harness.Server, query string) (codes []string, next string) {
	page := harness.Decode[protocol.TournamentList](s.Get("/api/v1/tournaments?" + query))
	for _, t := range page.Tournaments {
		codes = append(codes, t.Tournament)
	}
	return codes, page.Next
}

func TestAPlayOffIsSeededByTheStandingsAndBothArePast(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo", "Cy", "Di", "Ed")
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/play-off", ""), "409 conflict")
		tour.Begin()
		seeds := tour.SettleAll().Standings
		harness.Equal(d, d.OutcomeAs(protocol.NewToken(), "POST", tour.Path+"/play-off", ""), "403 forbidden")
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/play-off", `{"entrants":1}`), "400 bad_options")

		start := func() harness.Tournament {
			playOff := tour
			made := d.Other.MustAPI(tour.Organiser.Token, "POST", "tournaments/"+tour.Code+"/play-off", `{"bronze":true,"tie_break":"vanishing"}`)
			playOff.Code = harness.Decode[protocol.TournamentInvite](made).Tournament
			playOff.Path = "/api/v1/tournaments/" + playOff.Code
			return playOff
		}
		deleted := start()
		harness.Equal(d, start().Code, deleted.Code)
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "DELETE", deleted.Path, ""), "204")
		harness.Equal(d, tour.Until(harness.TournamentOver).PlayOff, "")

		playOff := start()
		semi := harness.Decode[protocol.Tournament](d.Get(playOff.Path)).Matches[0]
		harness.Equal(d, fmt.Sprint(semi.Players), fmt.Sprint([]string{seeds[0].Player, seeds[3].Player}))
		opener, other := playOff.JoinMatch(semi)
		for game := 1; game <= 2; game++ {
			d.Wait(opener, func(s protocol.State) bool { return s.Game == game && s.Status == protocol.StatusPlaying })
			d.Do([]*client.Conn{opener, other}[game-1], protocol.CommandResign)
		}
		harness.Equal(d, d.Wait(opener, harness.InGame(3)).Variant, protocol.Vanishing)
		podium := playOff.SettleAll().Podium
		for place, seed := range []int{0, 1, 3} {
			harness.Equal(d, podium[place], protocol.Player{Player: seeds[seed].Player, Name: seeds[seed].Name, Appearance: seeds[seed].Appearance})
		}

		newest, next := listTournaments(d.Other, "status=finished&limit=1")
		older, next := listTournaments(d.Other, "status=finished&limit=1&after="+next)
		harness.Equal(d, fmt.Sprint(newest, older, next), fmt.Sprint([]string{playOff.Code}, []string{tour.Code}, ""))
	})
}
