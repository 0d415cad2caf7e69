package e2e

import (
	"fmt"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func listTournaments(s harness.Server, query string) (codes []string, next string) {
	page := harness.Decode[protocol.TournamentList](s.Get("/api/v1/tournaments?" + query))
	for _, t := range page.Tournaments {
		codes = append(codes, t.Tournament)
	}
	return codes, page.Next
}

func TestProgramsPlayAnArena(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		finished, err := rehearsal.Rehearsal{
			Server: d.Redirect(client.Client{}), Entrants: 7, OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
			Options: protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 8000, PauseMS: new(int64(1000))},
		}.Run(d.Context())
		d.OK(err)
		results := 0
		for _, row := range finished.Standings {
			results += row.Wins + row.Draws + row.Losses
			if row.Points < float64(2*row.Wins+row.Draws) {
				d.Errorf("got %+v, want at least 2 points a win and 1 a draw", row)
			}
		}
		harness.Equal(d, results, 2*len(finished.Matches))
		harness.Equal(d, *finished.Champion, finished.Standings[0].Player)
	})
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

func TestTheHostChoosesTheWallAndWhatGuestsMayList(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		projector := d.Other.DialScreen("wall", "", "")
		shows := func(code string) {
			harness.FollowScreen(projector, func(f wall.Projection) bool {
				return f.Tournament == nil && code == "" || f.Tournament != nil && f.Tournament.Tournament == code
			})
		}
		guests, unlisted := d.CreateTournament(protocol.TournamentOptions{}, "Ana"), d.CreateTournament(protocol.TournamentOptions{Listed: new(false)}, "Bo", "Cy")
		shows(guests.Code)
		open, _ := listTournaments(d.Other, "status=open")
		harness.Equal(d, strings.Join(open, " "), guests.Code)

		harness.Equal(d, d.OutcomeAs(harness.HostToken, "PATCH", "/api/v1/host", `{"wall":"BBBBBB"}`), "404 not_found")
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"`+strings.ToLower(unlisted.Code)+`"}`)
		shows(unlisted.Code)
		harness.Equal(d, d.OutcomeAs(harness.HostToken, "DELETE", unlisted.Path, ""), "204")
		harness.Equal(d, harness.Decode[protocol.HostView](d.MustAPI(harness.HostToken, "GET", "host", "")).Wall, "")
		d.MustAPI(harness.HostToken, "PATCH", "host", `{"wall":"","guests_list_tournaments":false}`)
		shows("")
		harness.Equal(d, len(harness.Decode[protocol.Lobby](d.Other.Get("/api/v1/lobby")).Tournaments), 0)
		shows(harness.Decode[protocol.TournamentInvite](d.MustAPI(harness.HostToken, "POST", "tournaments", "")).Tournament)
	})
}

func TestGeneratedNamesHideEveryChosenOneUntilTheyAreSwitchedOff(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		rude := d.NewClient("Rudolf")
		paths, _ := leaveTraces(d, rude, d.NewClient("Bo"))
		shownIn := len(pathsWith(d.Other, "Rudolf", paths))

		d.MustAPI(harness.HostToken, "PATCH", "host", `{"generated_names":true}`)
		d.Eventually("no answer has the name", func() bool { return len(pathsWith(d.Other, "Rudolf", paths)) == 0 })
		harness.Equal(d, d.OutcomeAs(rude.Token, "PATCH", "/api/v1/me", `{"name":"Ruder"}`), "403 forbidden")
		newcomer := d.Join(d.NewClient("Rudi"), d.CreateRoom(protocol.Options{}))
		harness.Equal(d, newcomer.State().Seats.O.Name, protocol.FriendlyName(newcomer.Welcome().Player))

		d.MustAPI(harness.HostToken, "PATCH", "host", `{"generated_names":false}`)
		d.Eventually("the name is back", func() bool { return len(pathsWith(d.Other, "Rudolf", paths)) == shownIn })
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

func TestTheWallCallsSomebodyWhoLeavesInMidMatch(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		m := tour.Begin().Matches[0]
		opener, other := tour.JoinMatch(m)
		projector := d.Other.DialScreen("wall", "", "")
		d.Play(opener, other, 4)
		harness.FollowScreen(projector, func(f wall.Projection) bool { return len(f.Games) == 1 && f.Absent == 0 })
		other.Close()
		harness.FollowScreen(projector, func(f wall.Projection) bool {
			return len(f.Calls) == 1 && f.Calls[0].Name == tour.Entrants[m.Players[1]].Name
		})
	})
}
