//go:build system && unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

// runBot keeps tokens in a directory.
func runBot(s harness.Server, home string, args ...string) *harness.Job {
	s.Helper()
	cmd := exec.CommandContext(harness.Context(s), harness.Binary(), append([]string{"bot", "--url", s.URL}, args...)...)
	cmd.Env = append(cmd.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home)
	return s.StartJob(cmd)
}

// firstLegalCell is a shell command that answers the state in $state.
const firstLegalCell = `rest=${state#*\"legal\":\[}; cell=${rest%%[],]*}`

const soundBot = `while read -r state; do ` + firstLegalCell + `; echo $cell; done`

// passesTrial answers the empty board on which a program is tried.
const passesTrial = `read s; echo 0; `

var againstEasy = protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Easy}

func TestSystemAProgramsFaultIsExplainedAndResignsTheGame(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, program, moveTime, want, fault string }{
		{"a taken cell", `read s; echo 4; read s; echo 4; read s`, "1m", "cell 4, which is taken", "illegal_move"},
		{"off the board", `read s; echo 9; read s`, "1m", "the cells go from 0 to 8", "illegal_move"},
		{"no number", `read s; printf 'top \033[2Jleft\n'; read s`, "1m", `"top \x1b[2Jleft", which is not a cell's number`, "illegal_move"},
		{"an endless line", `read s; head -c 3000000 /dev/zero | tr '\0' 7; echo; read s`, "1m", "7777\", which is not a cell's number", "illegal_move"},
		{"two answers", `read s; printf '4\n4\n'; read s; read s`, "1m", "when it had not been asked", "illegal_move"},
		{"a crash", `read s; echo Traceback >&2; exit 3`, "1m", "Traceback\ntttd: the program resigns game 1", "crash"},
		{"an early end", `read s`, "1m", "It must keep reading", "crash"},
		{"no flush", `read s; printf 4; read s`, "100ms", "it gave no answer in 100ms.\n", "no_answer"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := harness.StartServer(t)
			code := s.CreateRoom(againstEasy)
			runBot(s, t.TempDir(), "--name", "Ada", "--room", code, "--games", "2", "--move-time", c.moveTime, "--", "sh", "-c", passesTrial+c.program).
				ExitsWith(0, c.want, "Legal cells: [", "Game 1: Easy bot wins ("+c.fault, "resigns game 2", "Game 2: Easy bot wins ("+c.fault)
		})
	}
}

func TestSystemUntidyAnswersAreAcceptedAndTheBotStaysUnrated(t *testing.T) {
	t.Parallel()
	s, home := harness.StartServer(t), t.TempDir()
	code := s.CreateRoom(protocol.Options{Rated: true})
	untidy := runBot(s, home, "--name", "Ada", "--room", code, "--games", "3", "--", "sh", "-c",
		`while read -r state; do `+firstLegalCell+`; echo thinking >&2; printf '\r\n \t%s \r\n\n' $cell; done`)
	tidy := runBot(s, home, "--name", "Bo", "--room", code, "--games", "3", "--", "sh", "-c", soundBot)
	harness.Equal(t, strings.Count(untidy.ExitsWith(0, "thinking"), "wins (line)"), 3)
	tidy.ExitsWith(0)

	end := harness.Decode[protocol.State](s.Get("/api/v1/rooms/" + code))
	harness.Equal(t, [3]bool{end.Seats.O.Program, end.Seats.X.Program, end.Rated}, [3]bool{true, true, false})
}

func TestSystemAProgramIsNeverLeftRunning(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]os.Signal{"Ctrl-C": os.Interrupt, "a closed terminal": syscall.SIGHUP, "its own fault": nil} {
		t.Run(name, func(t *testing.T) {
			s := harness.StartServer(t)
			code, answer := s.CreateRoom(againstEasy), ""
			if signal == nil {
				answer = "echo wrong;"
			}
			bot := runBot(s, t.TempDir(), "--name", "Ada", "--room", code, "--move-time", "1m", "--", "sh", "-c",
				passesTrial+`trap '' TERM INT HUP; read s; sleep 100 & echo "pids $$ $! ." >&2; `+answer+` wait`)
			bot.WaitForLog(" .")
			if signal == nil {
				bot.ExitsWith(0)
			} else {
				s.OK(bot.Cmd.Process.Signal(signal))
				bot.ExitsWith(1, "the same command carries on")
				harness.Equal(t, harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+code)).Status, protocol.StatusPlaying)
			}
			for _, pid := range regexp.MustCompile(`pids (\d+) (\d+)`).FindStringSubmatch(bot.Logs())[1:] {
				s.Eventually("process "+pid+" has ended", func() bool {
					// An orphan may wait long to be reaped.
					status, _ := os.ReadFile("/proc/" + pid + "/status")
					return syscall.Kill(harness.Must(strconv.Atoi(pid)), 0) != nil || strings.Contains(string(status), "zombie")
				})
			}
		})
	}
}

func TestSystemARestartedBotIsTheSameEntrantInEveryFormat(t *testing.T) {
	t.Parallel()
	for _, options := range []protocol.TournamentOptions{
		{Format: protocol.Knockout, GamesPerMatch: 4}, {Format: protocol.Swiss}, {Format: protocol.Arena, DurationMS: 4000},
	} {
		t.Run(string(options.Format), func(t *testing.T) {
			tour, home := harness.StartServer(t).CreateTournament(options), t.TempDir()
			tour.Manage("POST", "/bots", `{"level":"easy"}`)
			enter := func(home, program string) *harness.Job {
				return runBot(tour.Server, home, "--name", "Dana", "--tournament", tour.Code, "--move-time", "1m", "--", "sh", "-c", program)
			}
			stuck := enter(home, passesTrial+`read s; echo asked >&2; read s`)
			stuck.WaitForLog("Entered")
			enter(t.TempDir(), soundBot).ExitsWith(1, "choose another name")
			tour.Begin()
			stuck.WaitForLog("asked")
			tour.OK(stuck.Cmd.Process.Kill())
			stuck.ExitsWith(-1)

			enter(home, soundBot).ExitsWith(0, "Dana is number")
			end := tour.Until(harness.TournamentOver)
			harness.Equal(t, len(end.Standings), 2)
			if m := end.Matches[0]; m.Games < end.GamesPerMatch || m.Decided == protocol.DecidedByNoShow {
				t.Errorf("the match was decided by %s after %d games, want all %d played", m.Decided, m.Games, end.GamesPerMatch)
			}
			enter(home, soundBot).ExitsWith(0, "Dana is number")
		})
	}
}

func TestSystemABotThatStaysPlaysThePlayOff(t *testing.T) {
	t.Parallel()
	tour := harness.StartServer(t).CreateTournament(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 3000})
	tour.Manage("POST", "/bots", `{"level":"easy"}`)
	bot := runBot(tour.Server, t.TempDir(), "--name", "Dana", "--tournament", tour.Code, "--stay", "--", "sh", "-c", soundBot)
	bot.WaitForLog("Entered")
	tour.Begin()
	bot.WaitForLog("Staying")

	playOff := startPlayOff(tour, "")
	final := playOff.Until(harness.TournamentOver).Matches[0]
	if final.Games == 0 || final.Decided == protocol.DecidedByNoShow {
		t.Errorf("the final was decided by %s after %d games, want it played", final.Decided, final.Games)
	}
	tour.Eventually("it stays again", func() bool { return strings.Count(bot.Logs(), "Staying") == 2 })
	tour.OK(bot.Cmd.Process.Signal(os.Interrupt))
	bot.ExitsWith(0)
}

func TestSystemASlowStartCostsNoGameAfterACrash(t *testing.T) {
	t.Parallel()
	s, home := harness.StartServer(t), t.TempDir()
	timed := againstEasy
	timed.Clock, timed.OpponentOpens = &protocol.TimeControl{InitialMS: 1900}, true
	crashesOnce := `sleep 2; ` + passesTrial + `mkdir "$HOME/crashed" 2>/dev/null && read s && exit 3; ` + soundBot
	output := runBot(s, home, "--name", "Ada", "--room", s.CreateRoom(timed), "--games", "4", "--move-time", "1900ms", "--", "sh", "-c", crashesOnce).ExitsWith(0, "it crashed")
	harness.Equal(t, strings.Count(output, "resigns game"), 1)
	harness.Equal(t, strings.Count(output, "(line)")+strings.Count(output, ": draw"), 3)
}

func TestSystemAThoughtEndsWithItsGame(t *testing.T) {
	t.Parallel()
	for name, clock := range map[string]*protocol.TimeControl{"no clock": nil, "a clock": {InitialMS: 3_600_000}} {
		t.Run(name, func(t *testing.T) {
			s := harness.StartServer(t)
			code := s.CreateRoom(protocol.Options{Clock: clock})
			ana := s.Join(s.NewClient("Ana"), code)
			thinksOnceForEver := passesTrial + `while read -r state; do mkdir "$HOME/thought" 2>/dev/null && echo thinking >&2 && sleep 1000; ` + firstLegalCell + `; echo $cell; done`
			bot := runBot(s, t.TempDir(), "--name", "Ada", "--room", code, "--games", "2", "--move-time", "1h", "--", "sh", "-c", thinksOnceForEver)
			s.OK(ana.Do(harness.Context(s), s.Wait(ana, func(state protocol.State) bool { return state.Turn != "" }).Move(4)))
			bot.WaitForLog("thinking")
			s.Do(ana, protocol.CommandResign)
			s.Wait(ana, func(state protocol.State) bool { return state.Game == 2 && state.Ply == 1 })
			s.Do(ana, protocol.CommandResign)
			bot.ExitsWith(0, "game 1 ended while the program was thinking", "Game 2: Ada wins")
		})
	}
}

func TestSystemAFaultIsExportedAsOne(t *testing.T) {
	t.Parallel()
	tour := harness.StartServer(t).CreateTournament(protocol.TournamentOptions{})
	tour.Manage("POST", "/bots", `{"level":"easy"}`)
	bot := runBot(tour.Server, t.TempDir(), "--name", "Dana", "--tournament", tour.Code, "--", "sh", "-c", passesTrial+`read s; exit 3`)
	bot.WaitForLog("Entered")
	tour.Begin()
	bot.ExitsWith(0)
	harness.Equal(t, harness.ParseCSV(tour.Get(tour.Path + "/games.csv").Body)[0]["fault"], "crash")
	harness.Contains(t, tour.Get(tour.Path+"/games.ndjson").Body, `"fault":"crash"`)
}

func TestSystemAProgramAnswersOffersAndStaysForARestart(t *testing.T) {
	t.Parallel()
	s := harness.StartServer(t)
	code := s.CreateRoom(protocol.Options{})
	ana := s.Join(s.NewClient("Ana"), code)
	bot := runBot(s, t.TempDir(), "--name", "Ada", "--room", code, "--", "sh", "-c", soundBot)
	s.OK(ana.Do(harness.Context(s), s.Wait(ana, func(state protocol.State) bool { return state.Turn != "" }).Move(4)))
	s.Wait(ana, harness.AtPly(2))
	for _, kind := range []protocol.OfferKind{protocol.OfferDraw, protocol.OfferTakeback} {
		s.OK(ana.Do(harness.Context(s), protocol.Command{Type: protocol.CommandOffer, Kind: kind}))
		harness.Equal(t, s.Wait(ana, func(state protocol.State) bool { return state.Offer == nil }).Ply, 2)
	}
	s.Do(ana, protocol.CommandReset)
	s.Play(ana, nil, 4)
	s.Wait(ana, harness.AtPly(2))
	s.Do(ana, protocol.CommandResign)
	bot.ExitsWith(0, "Game 2: Ada wins")
}

func TestSystemATwinOnOneComputerIsRefused(t *testing.T) {
	t.Parallel()
	tour, home := harness.StartServer(t).CreateTournament(protocol.TournamentOptions{}), t.TempDir()
	first := runBot(tour.Server, home, "--name", "Twin", "--tournament", tour.Code, "--", "sh", "-c", soundBot)
	first.WaitForLog("Entered")
	runBot(tour.Server, home, "--name", "Twin", "--tournament", strings.ToLower(tour.Code), "--", "sh", "-c", soundBot).ExitsWith(1, "Twin is already playing")
	runBot(tour.Server, home, "--name", "Twin", "--room", tour.CreateRoom(againstEasy), "--", "sh", "-c", soundBot).ExitsWith(0)
	tour.OK(first.Cmd.Process.Signal(os.Interrupt))
	first.ExitsWith(1)
}

func TestSystemABotThatCannotPlayTakesNoSeat(t *testing.T) {
	t.Parallel()
	s, home := harness.StartServer(t), t.TempDir()
	code, badToken := s.CreateRoom(protocol.Options{}), filepath.Join(home, "token")
	s.OK(os.WriteFile(badToken, []byte("short"), 0o600))
	for want, args := range map[string][]string{
		"cannot start the program": {"--room", code, "--", "no-such-program"},
		"cannot play: it crashed":  {"--room", code, "--", "sh", "-c", "exit 3"},
		"the cells go from 0 to 8": {"--room", code, "--", "sh", "-c", "read s; echo 9; read s"},
		"flush=True":               {"--room", code, "--move-time", "1ms", "--start-time", "100ms", "--", "sleep", "100"},
		"plays five in a row":      {"--room", code, "--protocol", "gomocup", "--", "cat"},
		"room_not_found":           {"--room", "BBBBBB", "--", "cat"},
		badToken:                   {"--room", code, "--token-file", badToken, "--", "cat"},
		"can't be used together":   {"--room", code, "--tournament", code, "--", "cat"},
	} {
		output := harness.RunFails(t, []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home}, append([]string{"bot", "--url", s.URL, "--name", "Ada"}, args...)...)
		harness.Contains(t, output, want)
	}
	harness.Equal(t, harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+code)).Seats.O, nil)
}
