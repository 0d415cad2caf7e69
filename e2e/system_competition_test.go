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

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// A lesson runs the commands of docs/competition.md, in their order.
type lesson struct {
	harness.Server
	dir       string
	variables []string
	commands  []string
}

func commandsOf(page string) (commands []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(string(harness.Must(os.ReadFile(page))), -1) {
		commands = append(commands, strings.Split(block[1], "\n")...)
	}
	return commands
}

func (l *lesson) set(name, value string) { l.variables = append(l.variables, name+"="+value) }

func (l *lesson) shell(command string) *harness.Job {
	cmd := exec.CommandContext(harness.Context(l), "sh", "-c", "exec "+strings.Replace(command, "curl ", "curl --silent --fail ", 1))
	cmd.Dir, cmd.Env = l.dir, append(cmd.Environ(), l.variables...)
	return l.StartJob(cmd)
}

func (l *lesson) next() *harness.Job {
	command := l.commands[0]
	l.commands = l.commands[1:]
	return l.shell(command)
}

func TestSystemTheCompetitionPageLeadsToAGradedTable(t *testing.T) {
	t.Parallel()
	harness.FindProgram(t, "python3")
	harness.FindProgram(t, "node")
	harness.FindProgram(t, "curl")
	commands := commandsOf("../docs/competition.md")
	harness.Equal(t, commands[1], "tttd")
	data := t.TempDir()
	server := harness.StartProcess(t, "--data", data)
	l := &lesson{Server: server.Server, dir: t.TempDir(), commands: slices.Delete(commands, 1, 2)}
	l.OK(os.CopyFS(l.dir, os.DirFS("../examples/starters")))
	l.set("PATH", filepath.Dir(harness.Binary())+":"+os.Getenv("PATH"))
	l.set("XDG_CONFIG_HOME", filepath.Join(l.dir, "settings"))
	l.set("URL", l.URL)
	l.set("TOKEN", regexp.MustCompile(`/host#(\S+)`).FindStringSubmatch(harness.RunSucceeds(t, nil, "host-link", "--data", data))[1])

	l.set("ROOM", l.CreateRoom(againstEasy))
	l.next().ExitsWith(0, "Elo")
	l.next().ExitsWith(0, "Game 1: ")

	code := harness.Decode[protocol.TournamentInvite](harness.Response{Body: l.next().ExitsWith(0)}).Tournament
	l.set("CODE", code)
	l.next().ExitsWith(0, `"player"`)
	starters := []*harness.Job{l.next(), l.next(), l.next()}
	// It takes its time while there is a file called wait, so that the restart comes in mid-game.
	l.OK(os.WriteFile(filepath.Join(l.dir, "wait"), nil, 0o600))
	broken := l.shell(`tttd bot --url $URL --name '=Broken' --tournament $CODE --move-time 1m -- ` +
		`sh -c '` + passesTrial + `read s; echo asked >&2; while [ -e wait ]; do sleep 0.05; done; echo 99'`)
	tour := harness.Tournament{Server: l.Server, Path: "/api/v1/tournaments/" + code}
	tour.Until(func(t protocol.Tournament) bool { return t.Entrants == 5 })
	l.next().ExitsWith(0)
	broken.WaitForLog("asked")
	server.Kill()
	l.OK(os.Remove(filepath.Join(l.dir, "wait")))
	server.Start()
	for _, starter := range starters {
		harness.Equal(t, strings.Count(starter.ExitsWith(0, "is number"), "resigns"), 0)
	}
	harness.Equal(t, strings.Count(broken.ExitsWith(0, "=Broken is number 5 of 5"), "the program resigns"), 40)

	var files []string
	for _, name := range []string{"standings.csv", "games.csv", "games.ndjson"} {
		l.next().ExitsWith(0)
		files = append(files, string(harness.Must(os.ReadFile(filepath.Join(l.dir, name)))))
	}
	harness.Equal(t, len(harness.ParseCSV(files[1])), 100)
	harness.Equal(t, strings.Count(files[1], ",'=Broken,"), 40)
	checkExports(l.Server, files[0], files[1], files[2])
	harness.Equal(t, len(harness.Decode[protocol.Leaderboard](l.Get("/api/v1/leaderboard")).Players), 0)

	l.set("ROOM", l.CreateRoom(protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentBot}))
	l.set(engineStyle, "plain")
	l.OK(os.Symlink(harness.Must(os.Executable()), filepath.Join(l.dir, "pbrain-engine")))
	l.next().ExitsWith(0, "Game 1: ")
	harness.Equal(t, len(l.commands), 0)
}

// BenchmarkThirtyPrograms plays a round robin of Python starters, at ten games a match.
func BenchmarkThirtyPrograms(b *testing.B) {
	for b.Loop() {
		server := harness.StartProcess(b, "--data", b.TempDir(), "--host-token", harness.HostToken)
		tour := server.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 10})
		var bots []*harness.Job
		for i := range 30 {
			bots = append(bots, tour.StartJob(exec.CommandContext(b.Context(), harness.Binary(), "bot", "--url", tour.URL, "--name", "Bot "+strconv.Itoa(i),
				"--token-file", filepath.Join(b.TempDir(), "token"), "--tournament", tour.Code, "--", harness.FindProgram(b, "python3"), "../examples/starters/bot.py")))
		}
		tour.Until(func(t protocol.Tournament) bool { return t.Entrants == len(bots) })
		began := time.Now()
		tour.Begin()
		for _, bot := range bots {
			bot.ExitsWith(0)
		}
		b.ReportMetric(time.Since(began).Seconds(), "play-s")
		b.ReportMetric(server.Metric("process_cpu_seconds_total"), "server-cpu-s")
		b.ReportMetric(server.Metric("tttd_moves_total"), "moves")
		began = time.Now()
		games := tour.Get(tour.Path + "/games.csv").Body
		b.ReportMetric(time.Since(began).Seconds(), "export-s")
		checkExports(tour.Server, tour.Get(tour.Path+"/standings.csv").Body, games, tour.Get(tour.Path+"/games.ndjson").Body)
	}
}
