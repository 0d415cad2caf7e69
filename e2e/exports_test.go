package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tttd/protocol"
)

func readTable(text string) (rows []map[string]string) {
	all := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\uFEFF"))).ReadAll())
	for _, cells := range all[1:] {
		row := map[string]string{}
		for column, cell := range cells {
			row[all[0][column]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// checkExports works the standings of a round robin with no forfeits out again from its games.
func checkExports(s site, standings, games, records string) {
	s.Helper()
	rows, lines := readTable(games), strings.Split(strings.TrimSpace(records), "\n")
	equal(s, len(lines), len(rows))
	gamesWon, leads := map[string]int{}, map[string]map[string]int{}
	for i, row := range rows {
		var game protocol.MatchGame
		s.ok(json.Unmarshal([]byte(lines[i]), &game))
		equal(s, fmt.Sprint(game.GameID, " ", game.Match, game.Moves), row["game_id"]+" "+row["match"]+" ["+row["moves"]+"]")
		gamesWon[row["winner_name"]]++
		for name, other := range map[string]string{row["name_o"]: row["name_x"], row["name_x"]: row["name_o"]} {
			if leads[name] == nil {
				leads[name] = map[string]int{}
			}
			leads[name][other] += map[string]int{name: 1, other: -1}[row["winner_name"]]
		}
	}
	for _, row := range readTable(standings) {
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
		equal(s, strings.Join([]string{row["games_won"], row["wins"], row["draws"], row["losses"], row["forfeits_won"], row["points"]}, " "),
			fmt.Sprint(gamesWon[row["name"]], wins, draws, losses, 0, float64(wins+len(leads)%2)+float64(draws)/2))
	}
}

func TestBuiltInBotsPlayWithNobodyWatchingAndAreExported(t *testing.T) {
	inWorld(t, func(w world) {
		e := w.organise(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 4})
		equal(w, w.as(protocol.NewToken(), "POST", e.path+"/bots", ""), "403 forbidden")
		equal(w, w.as(e.organiser.Token, "POST", e.path+"/bots", `{"level":"godlike"}`), "400 bad_options")
		for _, level := range []string{"easy", "hard", "easy"} {
			e.manage("POST", "/bots", `{"level":"`+level+`"}`)
		}
		e.begin()
		equal(w, w.as(e.organiser.Token, "POST", e.path+"/bots", ""), "409 conflict")
		e.until(over)

		games := w.other.get(e.path + "/games.csv").body
		equal(w, len(readTable(games)), 12)
		checkExports(w.site, w.other.get(e.path+"/standings.csv").body, games, w.other.get(e.path+"/games.ndjson").body)
		equal(w, w.get("/api/v1/tournaments/BBBBBB/games.csv").outcome(), "404 not_found")
	})
}

func TestAGameThatWasCutShortIsExportedAndNotCounted(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		m := e.begin().Matches[0]
		opener, other := e.attend(m)
		e.play(opener, other, 0, 3, 1, 4, 2)
		e.wait(opener, inGame(2))
		e.play(other, opener, 4)
		equal(s, len(readTable(e.get(e.path+"/games.csv").body)), 1)

		e.manage("DELETE", "/players/"+m.Players[0], "")
		e.wait(other, func(s protocol.State) bool { return s.Game == 2 && finished(s) })
		rows := readTable(e.get(e.path + "/games.csv").body)
		equal(s, rows[0]["counted"]+" "+rows[1]["counted"]+" "+rows[1]["moves"], "true false 4")
		first := readTable(e.get(e.path + "/standings.csv").body)[0]
		equal(s, first["wins"]+" "+first["forfeits_won"], "0 1")
	})
}
