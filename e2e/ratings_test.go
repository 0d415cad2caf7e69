package e2e

import (
	"fmt"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestOnlyRatedGamesBetweenPeopleAreRatedAndShown(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		for _, options := range []protocol.Options{{}, {Rated: true}, {Rated: true, Variant: protocol.Misere}} {
			code := s.CreateRoom(options)
			s.Play(s.Join(ana, code), s.Join(bo, code), 0, 3, 1, 4, 2)
		}
		player := "/api/v1/players/" + harness.Must(protocol.PlayerID(ana.Token))
		s.Eventually("both games are rated", func() bool { return len(harness.Decode[protocol.GameList](s.Get(player+"/games")).Games) == 2 })

		best := harness.Decode[protocol.Leaderboard](s.Get("/api/v1/leaderboard?variant=CLASSIC")).Players[0]
		harness.Equal(s, fmt.Sprintf("%s won %d: %d ± %d", best.Name, best.Wins, int(best.Rating), int(best.Deviation)), "Ana won 1: 1662 ± 290")
		harness.Equal(s, len(harness.Decode[protocol.Profile](s.Get(player)).Ratings), 2)
		harness.Contains(s, s.Get("/api/v1/leaderboard.csv?variant=misere").Body, "\r\n1,Bo,1662,290,1,0,0,")
	})
}

func TestProvisionalRatingsRankLowerAndRatingsSeedADraw(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo, cy, di := d.NewClient("Ana"), d.NewClient("Bo"), d.NewClient("Cy"), d.NewClient("Di")
		for range 6 {
			d.PlayRatedWin(bo, ana, protocol.Classic)
			d.PlayRatedWin(ana, bo, protocol.Classic)
		}
		d.PlayRatedWin(cy, di, protocol.Classic)
		d.PlayRatedWin(di, cy, protocol.Vanishing)
		board := func(query string) (rows string) {
			for _, p := range harness.Decode[protocol.Leaderboard](d.Other.Get("/api/v1/leaderboard?" + query)).Players {
				rows += fmt.Sprintf("%s %d %v, ", p.Name, p.Wins, p.Provisional)
			}
			return rows
		}
		harness.Equal(d, board("variant=classic"), "Ana 6 false, Bo 6 false, Cy 1 true, Di 0 true, ")
		harness.Equal(d, board("hours=12&limit=3"), "Ana 6 false, Bo 6 false, Cy 1 true, ")
		harness.Equal(d, d.Get("/api/v1/leaderboard?hours=169").Outcome(), "400 bad_request")

		tour := d.CreateTournament(protocol.TournamentOptions{Seeding: protocol.SeedingRating})
		for _, who := range []client.Client{di, bo, ana, cy} {
			harness.Must(who.Enter(harness.Context(d), tour.Code))
		}
		harness.Equal(d, fmt.Sprint(tour.Begin().Matches[0].Players), fmt.Sprint([]string{harness.PlayerID(cy), harness.PlayerID(di)}))
	})
}

func TestOnlyPlayChangesARatingAndTheRoomSaysWhatHappened(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D", "E", "F", "G", "H", "I", "J")
		round := tour.Begin().Matches
		var rooms []*client.Conn
		for _, m := range round[:4] {
			opener, other := tour.JoinMatch(m)
			tour.Play(opener, other, 0, 4)
			rooms = append(rooms, opener)
		}
		tour.Manage("POST", "/matches/1/settle", `{"winner":"`+round[0].Players[0]+`"}`)
		tour.Manage("POST", "/matches/2/settle", "")
		takenOut, quits := round[2].Players[1], round[3].Players[1]
		tour.Manage("DELETE", "/players/"+takenOut, "")
		for i, want := range []protocol.Reason{protocol.ReasonSettled, protocol.ReasonSettled, protocol.ReasonRemoved} {
			harness.Equal(s, tour.Wait(rooms[i], harness.GameOver).Result.Reason, want)
		}
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[quits].Token, "DELETE", tour.Path+"/players/"+quits, ""), "200")
		harness.Equal(s, tour.Wait(rooms[3], harness.GameOver).Result.Reason, protocol.ReasonResigned)
		tour.Eventually("the last is rated", func() bool { return tour.Get("/api/v1/players/"+quits).Status == 200 })
		harness.Equal(s, len(harness.Decode[protocol.Leaderboard](tour.Get("/api/v1/leaderboard")).Players), 2)

		harness.Equal(s, tour.API(tour.Entrants[takenOut].Token, "POST", "tournaments/"+tour.Code+"/players", "").ErrorReason(), "barred")
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[takenOut].Token, "DELETE", tour.Path+"/barred/"+takenOut, ""), "403 forbidden")
		tour.Manage("DELETE", "/barred/"+takenOut, "")
		tour.Until(func(t protocol.Tournament) bool {
			m := t.Matches[2]
			return m.Decided == "" && *m.Room != *round[2].Room && len(t.Barred) == 0
		})
	})
}
