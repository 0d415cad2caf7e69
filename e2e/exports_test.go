package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// checkExports works the standings of a round robin with no forfeits out again from its games.
func checkExports(s harness.Server, standings, games, records string) {
	s.Helper()
	rows, lines := harness.ParseCSV(games), strings.Split(strings.TrimSpace(records), "\n")
	harness.Equal(s, len(lines), len(rows))
	gamesWon, leads := map[string]int{}, map[string]map[string]int{}
	for i, row := range rows {
		var game protocol.MatchGame
		s.OK(json.Unmarshal([]byte(lines[i]), &game))
		harness.Equal(s, fmt.Sprint(game.GameID, " ", game.Match, game.Moves), row["game_id"]+" "+row["match"]+" ["+row["moves"]+"]")
		gamesWon[row["winner_name"]]++
		for name, other := range map[string]string{row["name_o"]: row["name_x"], row["name_x"]: row["name_o"]} {
			if leads[name] == nil {
				leads[name] = map[string]int{}
			}
			leads[name][other] += map[string]int{name: 1, other: -1}[row["winner_name"]]
		}
	}
	for _, row := range harness.ParseCSV(standings) {
		var wins, draws, losses int
		for _, lead := range leads[row["name"]] {
			switch {
			case lead > 0:
				wins++
			case lead < 0:
				losses++
			default:
				draws++
			}
		}
		harness.Equal(s, strings.Join([]string{row["games_won"], row["wins"], row["draws"], row["losses"], row["forfeits_won"], row["points"]}, " "),
			fmt.Sprint(gamesWon[row["name"]], wins, draws, losses, 0, float64(wins+len(leads)%2)+float64(draws)/2))
	}
}

func TestBuiltInBotsPlayWithNobodyWatchingAndAreExported(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 4})
		harness.Equal(d, d.OutcomeAs(protocol.NewToken(), "POST", tour.Path+"/bots", ""), "403 forbidden")
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/bots", `{"level":"godlike"}`), "400 bad_options")
		for _, level := range []string{"easy", "hard", "easy"} {
			tour.Manage("POST", "/bots", `{"level":"`+level+`"}`)
		}
		tour.Begin()
		harness.Equal(d, d.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/bots", ""), "409 conflict")
		tour.Until(harness.TournamentOver)

		games := d.Other.Get(tour.Path + "/games.csv").Body
		harness.Equal(d, len(harness.ParseCSV(games)), 12)
		checkExports(d.Server, d.Other.Get(tour.Path+"/standings.csv").Body, games, d.Other.Get(tour.Path+"/games.ndjson").Body)
		harness.Equal(d, d.Get("/api/v1/tournaments/BBBBBB/games.csv").Outcome(), "404 not_found")
	})
}

func TestAGameThatWasCutShortIsExportedAndNotCounted(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		m := tour.Begin().Matches[0]
		opener, other := tour.JoinMatch(m)
		tour.Play(opener, other, 0, 3, 1, 4, 2)
		tour.Wait(opener, harness.InGame(2))
		tour.Play(other, opener, 4)
		harness.Equal(s, len(harness.ParseCSV(tour.Get(tour.Path+"/games.csv").Body)), 1)

		tour.Manage("DELETE", "/players/"+m.Players[0], "")
		tour.Wait(other, func(s protocol.State) bool { return s.Game == 2 && harness.GameOver(s) })
		rows := harness.ParseCSV(tour.Get(tour.Path + "/games.csv").Body)
		harness.Equal(s, rows[0]["counted"]+" "+rows[1]["counted"]+" "+rows[1]["moves"], "true false 4")
		first := harness.ParseCSV(tour.Get(tour.Path + "/standings.csv").Body)[0]
		harness.Equal(s, first["wins"]+" "+first["forfeits_won"], "0 1")
	})
}

func TestAGameThatScoresInAnArenaIsExportedAsCounted(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, Teams: []string{"Red", "Blue"}}, "Ana", "Bo")
		for _, who := range tour.Entrants {
			s.DialPersonal(who)
		}
		tour.Begin()
		m := tour.Until(func(t protocol.Tournament) bool { return len(t.Matches) == 1 }).Matches[0]
		opener, other := tour.JoinMatch(m)
		tour.Play(opener, other, 4, 0)
		tour.MustAPI(tour.Entrants[m.Players[1]].Token, "DELETE", "tournaments/"+tour.Code+"/players/"+m.Players[1], "")
		tour.Wait(opener, harness.GameOver)
		now := harness.Decode[protocol.Tournament](tour.Get(tour.Path))
		harness.Equal(s, fmt.Sprint(now.Teams[0].Points, now.Standings[0].GamesWon), "2 1")
		harness.Equal(s, exportedGames(tour), "4 0 true")
	})
}
