package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tttd/internal/party/rehearsal"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

var redAndBlue = protocol.TournamentOptions{Format: protocol.Arena, Teams: []string{"Red", "Blue"}}

// checkTeamPoints works them out again from the exported games, by the rules of the manual.
func checkTeamPoints(s harness.Server, t protocol.Tournament) {
	points, streak, teamOf := map[string]float64{}, map[string]int{}, map[string]int{}
	for line := range strings.Lines(s.Get("/api/v1/tournaments/" + t.Tournament + "/games.ndjson").Body) {
		game := harness.Decode[protocol.MatchGame](harness.Response{Body: line})
		if game.Team == nil {
			return
		}
		// A game that is not counted may have run on a moment after its match was given to
		// somebody.
		if m := t.Matches[game.Match-1]; !game.Counted && m.Winner != nil {
			game.Result.Winner = map[string]protocol.Mark{game.Players.O.Player: protocol.O, game.Players.X.Player: protocol.X}[*m.Winner]
		} else if !game.Counted && m.Decided == protocol.DecidedByHost {
			game.Result = &protocol.Result{}
		} else if !game.Counted {
			continue
		}
		for _, mark := range protocol.Marks {
			id, earned := game.Players.Of(mark).Player, 0.0
			if game.Result.Winner == mark {
				earned = 2
			} else if game.Result.Winner == "" && (game.Result.Reason != protocol.ReasonAgreed || len(game.Moves) >= 6) {
				earned = 1
			}
			if streak[id] >= 2 {
				earned *= 2
			}
			if streak[id]++; game.Result.Winner != mark {
				streak[id] = 0
			}
			points[id], teamOf[id] = points[id]+earned, game.Team.Of(mark)
		}
	}
	for _, team := range t.Teams {
		var members []float64
		for id, earned := range points {
			if teamOf[id] == team.Team {
				members = append(members, earned)
			}
		}
		slices.Sort(members)
		sum := 0.0
		for _, earned := range members[max(0, len(members)-cmp.Or(t.TeamBest, len(members))):] {
			sum += earned
		}
		harness.Equal(s, fmt.Sprint(team.Name, " has ", team.Points), fmt.Sprint(team.Name, " has ", sum))
	}
}

func teamsIn(t protocol.Tournament) string {
	var all []string
	for _, row := range t.Standings {
		all = append(all, fmt.Sprint(row.Name, *row.Team))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func anyTime(protocol.Tournament) bool { return true }

func TestPeopleAreDealtEvenlyOrPickAndAreMovedOnlyBeforeTheyPlay(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(redAndBlue, "Ana", "Bo", "Cy")
		players := "tournaments/" + tour.Code + "/players"
		di := s.NewClient("Di")
		harness.Equal(s, s.API(di.Token, "POST", players, `{"name":"Di","team":2}`).Outcome(), "400 bad_request")
		s.MustAPI(di.Token, "POST", players, `{"name":"Di","team":0}`)
		s.MustAPI(di.Token, "POST", players, `{"name":"Di","team":1}`)
		tour.Begin()
		s.MustAPI(protocol.NewToken(), "POST", players, `{"name":"Ed"}`)
		harness.Equal(s, teamsIn(tour.Until(anyTime)), "Ana0 Bo1 Cy0 Di0 Ed1")

		move := players + "/" + harness.PlayerID(di) + "/team"
		harness.Equal(s, s.API(di.Token, "POST", move, `{"team":1}`).Outcome(), "403 forbidden")
		harness.Equal(s, s.API(harness.HostToken, "POST", move, `{}`).Outcome(), "400 bad_request")
		s.MustAPI(harness.HostToken, "POST", move, `{"team":1}`)
		s.DialPersonal(di)
		s.MustAPI(harness.HostToken, "POST", "tournaments/"+tour.Code+"/bots", `{}`)
		tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) > 0 })
		harness.Equal(s, s.API(harness.HostToken, "POST", move, `{"team":0}`).Outcome(), "409 conflict")

		s.MustAPI(di.Token, "DELETE", "me", "")
		tour.Until(func(t protocol.Tournament) bool { return strings.Contains(teamsIn(t), "Former player1") })
	})
}

func TestBadTeamsAreRefused(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for body, want := range map[string]string{
			`{"teams":["A","B"]}`: "bad_options", `{"format":"arena","teams":["A"]}`: "bad_options", `{"format":"arena","teams":["Red"," red "]}`: "bad_options",
			`{"format":"arena","teams":["1","2","3","4","5","6","7","8","9"]}`: "bad_options", `{"format":"arena","team_best":3}`: "bad_options",
			`{"format":"arena","teams":["A"," "]}`: "bad_name", `{"format":"arena","teams":["A","` + strings.Repeat("b", 25) + `"]}`: "too_long",
		} {
			harness.Equal(s, s.API(harness.HostToken, "POST", "tournaments", body).Outcome(), "400 "+want)
		}
	})
}

func TestTeammatesMeetOnlyWhenNobodyElseIsThere(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		options := redAndBlue
		options.DurationMS, options.TeamBest, options.Teams = 90_000, 3, []string{"=Red", "Blue"}
		played := harness.Must(rehearsal.Rehearsal{
			Server: s.NewClient(""), Options: options, Entrants: 9, Think: time.Second,
			OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
		}.Run(s.Context()))
		path := "/api/v1/tournaments/" + played.Tournament
		games := harness.ParseCSV(s.Get(path + "/games.csv").Body)
		harness.Equal(s, len(games) > 12, true)
		for _, game := range games {
			harness.NotEqual(s, game["team_o"], game["team_x"])
		}
		checkTeamPoints(s, played)
		harness.Contains(s, s.Get(path+"/standings.csv").Body, ",0,'=Red\r\n", ",1,Blue\r\n")

		tour := s.CreateTournament(redAndBlue, "Ana", "Bo", "Cy")
		for _, row := range tour.Begin().Standings {
			if *row.Team == 0 {
				s.DialPersonal(tour.Entrants[row.Player])
			}
		}
		tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 })
	})
}
