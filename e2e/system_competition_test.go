//go:build system && unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

func TestSystemTheCompetitionPageLeadsToAGradedTable(t *testing.T) {
	t.Parallel()
	program(t, "python3")
	program(t, "node")
	program(t, "curl")
	commands := commandsOf("../docs/competition.md")
	equal(t, commands[1], "tttd")
	data := t.TempDir()
	server := startProcess(t, "--data", data)
	l := &lesson{site: server.site, dir: t.TempDir(), commands: slices.Delete(commands, 1, 2)}
	l.ok(os.CopyFS(l.dir, os.DirFS("../examples/starters")))
	l.set("PATH", filepath.Dir(binary())+":"+os.Getenv("PATH"))
	l.set("XDG_CONFIG_HOME", filepath.Join(l.dir, "settings"))
	l.set("URL", l.url)
	l.set("TOKEN", regexp.MustCompile(`/host#(\S+)`).FindStringSubmatch(succeeds(t, nil, "host-link", "--data", data))[1])

	l.set("ROOM", l.room(againstEasy))
	l.next().exitsWith(0, "Elo")
	l.next().exitsWith(0, "Game 1: ")

	code := decode[protocol.TournamentInvite](answer{body: l.next().exitsWith(0)}).Tournament
	l.set("CODE", code)
	l.next().exitsWith(0, `"player"`)
	starters := []*job{l.next(), l.next(), l.next()}
	// It takes its time while there is a file called wait, so that the restart comes in mid-game.
	l.ok(os.WriteFile(filepath.Join(l.dir, "wait"), nil, 0o600))
	broken := l.shell(`tttd bot --url $URL --name '=Broken' --tournament $CODE --move-time 1m -- ` +
		`sh -c '` + passesTrial + `read s; echo asked >&2; while [ -e wait ]; do sleep 0.05; done; echo 99'`)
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

// BenchmarkThirtyPrograms plays a round robin of Python starters, at ten games a match.
func BenchmarkThirtyPrograms(b *testing.B) {
	for b.Loop() {
		server := startProcess(b, "--data", b.TempDir(), "--host-token", hostToken)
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
