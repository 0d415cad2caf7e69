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
	Server
	dir       string
	variables []string
	commands  []string
}

func commandsOf(page string) (commands []string) {
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)\n```").FindAllStringSubmatch(string(Must(os.ReadFile(page))), -1) {
		commands = append(commands, strings.Split(block[1], "\n")...)
	}
	return commands
}

func (l *lesson) set(name, value string) { l.variables = append(l.variables, name+"="+value) }

func (l *lesson) shell(command string) *Job {
	cmd := exec.CommandContext(Context(l), "sh", "-c", "exec "+strings.Replace(command, "curl ", "curl --silent --fail ", 1))
	cmd.Dir, cmd.Env = l.dir, append(cmd.Environ(), l.variables...)
	return l.StartJob(cmd)
}

func (l *lesson) next() *Job {
	command := l.commands[0]
	l.commands = l.commands[1:]
	return l.shell(command)
}

func TestSystemTheCompetitionPageLeadsToAGradedTable(t *testing.T) {
	t.Parallel()
	FindProgram(t, "python3")
	FindProgram(t, "node")
	FindProgram(t, "curl")
	commands := commandsOf("../docs/competition.md")
	Equal(t, commands[1], "tttd")
	data := t.TempDir()
	server := StartProcess(t, "--data", data)
	l := &lesson{Server: server.Server, dir: t.TempDir(), commands: slices.Delete(commands, 1, 2)}
	l.OK(os.CopyFS(l.dir, os.DirFS("../examples/starters")))
	l.set("PATH", filepath.Dir(Binary())+":"+os.Getenv("PATH"))
	l.set("XDG_CONFIG_HOME", filepath.Join(l.dir, "settings"))
	l.set("URL", l.URL)
	l.set("TOKEN", regexp.MustCompile(`/host#(\S+)`).FindStringSubmatch(RunSucceeds(t, nil, "host-link", "--data", data))[1])

	l.set("ROOM", l.CreateRoom(againstEasy))
	l.next().ExitsWith(0, "Elo")
	l.next().ExitsWith(0, "Game 1: ")

	code := Decode[protocol.TournamentInvite](Response{Body: l.next().ExitsWith(0)}).Tournament
	l.set("CODE", code)
	l.next().ExitsWith(0, `"player"`)
	starters := []*Job{l.next(), l.next(), l.next()}
	// It takes its time while there is a file called wait, so that the restart comes in mid-game.
	l.OK(os.WriteFile(filepath.Join(l.dir, "wait"), nil, 0o600))
	broken := l.shell(`tttd bot --url $URL --name '=Broken' --tournament $CODE --move-time 1m -- ` +
		`sh -c '` + passesTrial + `read s; echo asked >&2; while [ -e wait ]; do sleep 0.05; done; echo 99'`)
	tour := Tournament{Server: l.Server, Path: "/api/v1/tournaments/" + code}
	tour.Until(func(t protocol.Tournament) bool { return t.Entrants == 5 })
	l.next().ExitsWith(0)
	broken.WaitForLog("asked")
	server.Kill()
	l.OK(os.Remove(filepath.Join(l.dir, "wait")))
	server.Start()
	for _, starter := range starters {
		Equal(t, strings.Count(starter.ExitsWith(0, "is number"), "resigns"), 0)
	}
	Equal(t, strings.Count(broken.ExitsWith(0, "=Broken is number 5 of 5"), "the program resigns"), 40)

	var files []string
	for _, name := range []string{"standings.csv", "games.csv", "games.ndjson"} {
		l.next().ExitsWith(0)
		files = append(files, string(Must(os.ReadFile(filepath.Join(l.dir, name)))))
	}
	Equal(t, len(ParseCSV(files[1])), 100)
	Equal(t, strings.Count(files[1], ",'=Broken,"), 40)
	checkExports(l.Server, files[0], files[1], files[2])
	Equal(t, len(Decode[protocol.Leaderboard](l.Get("/api/v1/leaderboard")).Players), 0)

	l.set("ROOM", l.CreateRoom(protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentBot}))
	l.set(engineStyle, "plain")
	l.OK(os.Symlink(Must(os.Executable()), filepath.Join(l.dir, "pbrain-engine")))
	l.next().ExitsWith(0, "Game 1: ")
	Equal(t, len(l.commands), 0)
}

// BenchmarkThirtyPrograms plays a round robin of Python starters, at ten games a match.
func BenchmarkThirtyPrograms(b *testing.B) {
	for b.Loop() {
		server := StartProcess(b, "--data", b.TempDir(), "--host-token", HostToken)
		tour := server.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 10})
		var bots []*Job
		for i := range 30 {
			bots = append(bots, tour.StartJob(exec.CommandContext(b.Context(), Binary(), "bot", "--url", tour.URL, "--name", "Bot "+strconv.Itoa(i),
				"--token-file", filepath.Join(b.TempDir(), "token"), "--tournament", tour.Code, "--", FindProgram(b, "python3"), "../examples/starters/bot.py")))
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
