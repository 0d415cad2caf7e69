//go:build unix

package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// A lesson runs the commands of docs/competition.md, in their order.
type lesson struct {
	site
	dir       string
	variables []string
	commands  []string
}

func commandsOf(page string) (commands []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
		commands = append(commands, strings.Split(block[1], "\n")...)
	}
	return commands
}

func (l *lesson) set(name, value string) { l.variables = append(l.variables, name+"="+value) }

func (l *lesson) shell(command string) *job {
	cmd := exec.CommandContext(patient(l), "sh", "-c", "exec "+strings.Replace(command, "curl ", "curl --silent --fail ", 1))
	cmd.Dir, cmd.Env = l.dir, append(cmd.Environ(), l.variables...)
	return l.launch(cmd)
}

func (l *lesson) next() *job {
	command := l.commands[0]
	l.commands = l.commands[1:]
	return l.shell(command)
}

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

func TestTheCompetitionPageLeadsToAGradedTable(t *testing.T) {
	t.Parallel()
	program(t, "python3")
	program(t, "node")
	program(t, "curl")
	commands := commandsOf("../docs/competition.md")
	equal(t, commands[0], "tttd")
	server := startProcess(t, "--data", t.TempDir())
	l := &lesson{site: server.site, dir: t.TempDir(), commands: commands[1:]}
	l.ok(os.CopyFS(l.dir, os.DirFS("../examples/starters")))
	l.set("PATH", filepath.Dir(binary())+":"+os.Getenv("PATH"))
	l.set("XDG_CONFIG_HOME", filepath.Join(l.dir, "settings"))
	l.set("URL", l.url)
	l.eventually("the host's link is printed", func() bool { return strings.Contains(server.output.String(), "/host#") })
	l.set("TOKEN", regexp.MustCompile(`/host#(\S+)`).FindStringSubmatch(server.output.String())[1])

	l.set("ROOM", l.room(againstEasy))
	l.next().exitsWith(0, "Game 1: ")

	code := decode[protocol.TournamentInvite](answer{body: l.next().exitsWith(0)}).Tournament
	l.set("CODE", code)
	l.next().exitsWith(0, `"player"`)
	starters := []*job{l.next(), l.next(), l.next()}
	// It takes its time while there is a file called wait, so that the restart comes in mid-game.
	l.ok(os.WriteFile(filepath.Join(l.dir, "wait"), nil, 0o600))
	broken := l.shell(`tttd bot --url $URL --name '=Broken' --tournament $CODE --move-time 1m -- ` +
		`sh -c 'read s; echo asked >&2; while [ -e wait ]; do sleep 0.05; done; echo 99'`)
	e := event{site: l.site, path: "/api/v1/tournaments/" + code}
	e.until(func(t protocol.Tournament) bool { return t.Entrants == 5 })
	l.next().exitsWith(0)
	broken.untilItSays("asked")
	server.kill()
	l.ok(os.Remove(filepath.Join(l.dir, "wait")))
	server.start()
	for _, starter := range starters {
		equal(t, strings.Count(starter.exitsWith(0, "is number"), "resigns"), 0)
	}
	equal(t, strings.Count(broken.exitsWith(0, "=Broken is number 5 of 5"), "the program resigns"), 40)

	var files []string
	for _, name := range []string{"standings.csv", "games.csv", "games.ndjson"} {
		l.next().exitsWith(0)
		files = append(files, string(must(os.ReadFile(filepath.Join(l.dir, name)))))
	}
	equal(t, len(readTable(files[1])), 100)
	equal(t, strings.Count(files[1], ",'=Broken,"), 40)
	checkExports(l.site, files[0], files[1], files[2])
	equal(t, len(decode[protocol.Leaderboard](l.get("/api/v1/leaderboard")).Players), 0)

	l.set("ROOM", l.room(protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentBot}))
	l.set(engineStyle, "plain")
	l.ok(os.Symlink(must(os.Executable()), filepath.Join(l.dir, "pbrain-engine")))
	l.next().exitsWith(0, "Game 1: ")
	equal(t, len(l.commands), 0)
}

func TestBuiltInBotsPlayWithNobodyWatchingAndAreExported(t *testing.T) {
	everywhere(t, func(w world) {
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
	e := startApp(t).organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
	m := e.begin().Matches[0]
	opener, other := e.attend(m)
	e.play(opener, other, 0, 3, 1, 4, 2)
	e.wait(opener, inGame(2))
	e.play(other, opener, 4)
	equal(t, len(readTable(e.get(e.path+"/games.csv").body)), 1)

	e.manage("DELETE", "/players/"+m.Players[0], "")
	e.wait(other, func(s protocol.State) bool { return s.Game == 2 && finished(s) })
	rows := readTable(e.get(e.path + "/games.csv").body)
	equal(t, rows[0]["counted"]+" "+rows[1]["counted"]+" "+rows[1]["moves"], "true false 4")
	first := readTable(e.get(e.path + "/standings.csv").body)[0]
	equal(t, first["wins"]+" "+first["forfeits_won"], "0 1")
}

// BenchmarkThirtyPrograms plays a round robin of Python starters, at ten games a match.
func BenchmarkThirtyPrograms(b *testing.B) {
	for b.Loop() {
		server := startProcess(b, "--data", b.TempDir())
		e := server.organise(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 10})
		var bots []*job
		for i := range 30 {
			bots = append(bots, e.launch(exec.CommandContext(b.Context(), binary(), "bot", "--url", e.url, "--name", "Bot "+strconv.Itoa(i),
				"--token-file", filepath.Join(b.TempDir(), "token"), "--tournament", e.code, "--", program(b, "python3"), "../examples/starters/bot.py")))
		}
		e.until(func(t protocol.Tournament) bool { return t.Entrants == len(bots) })
		began := time.Now()
		e.begin()
		for _, bot := range bots {
			bot.exitsWith(0)
		}
		b.ReportMetric(time.Since(began).Seconds(), "play-s")
		b.ReportMetric(server.metric("process_cpu_seconds_total"), "server-cpu-s")
		b.ReportMetric(server.metric("tttd_moves_total"), "moves")
		began = time.Now()
		games := e.get(e.path + "/games.csv").body
		b.ReportMetric(time.Since(began).Seconds(), "export-s")
		checkExports(e.site, e.get(e.path+"/standings.csv").body, games, e.get(e.path+"/games.ndjson").body)
	}
}
