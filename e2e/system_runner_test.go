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

	"tttd/protocol"
)

// A job is a command that runs beside the test.
type job struct {
	site
	cmd    *exec.Cmd
	output transcript
}

func (s site) launch(cmd *exec.Cmd) *job {
	s.Helper()
	j := &job{site: s, cmd: cmd}
	cmd.Stdout, cmd.Stderr = &j.output, &j.output
	s.ok(cmd.Start())
	return j
}

// runBot keeps tokens in a directory.
func (s site) runBot(home string, args ...string) *job {
	s.Helper()
	cmd := exec.CommandContext(patient(s), binary(), append([]string{"bot", "--url", s.url}, args...)...)
	cmd.Env = append(cmd.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home)
	return s.launch(cmd)
}

func (j *job) exitsWith(code int, texts ...string) string {
	j.Helper()
	j.cmd.Wait()
	output := j.output.String()
	if got := j.cmd.ProcessState.ExitCode(); got != code {
		j.Fatalf("it exited with %d, want %d:\n%s", got, code, output)
	}
	contains(j, output, texts...)
	return output
}

func (j *job) untilItSays(text string) {
	j.Helper()
	j.eventually("it says "+text, func() bool { return strings.Contains(j.output.String(), text) })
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
			s := startApp(t)
			code := s.room(againstEasy)
			s.runBot(t.TempDir(), "--name", "Ada", "--room", code, "--games", "2", "--move-time", c.moveTime, "--", "sh", "-c", passesTrial+c.program).
				exitsWith(0, c.want, "Legal cells: [", "Game 1: Easy bot wins ("+c.fault, "resigns game 2", "Game 2: Easy bot wins ("+c.fault)
		})
	}
}

func TestSystemUntidyAnswersAreAcceptedAndTheBotStaysUnrated(t *testing.T) {
	t.Parallel()
	s, home := startApp(t), t.TempDir()
	code := s.room(protocol.Options{Rated: true})
	untidy := s.runBot(home, "--name", "Ada", "--room", code, "--games", "3", "--", "sh", "-c",
		`while read -r state; do `+firstLegalCell+`; echo thinking >&2; printf '\r\n \t%s \r\n\n' $cell; done`)
	tidy := s.runBot(home, "--name", "Bo", "--room", code, "--games", "3", "--", "sh", "-c", soundBot)
	equal(t, strings.Count(untidy.exitsWith(0, "thinking"), "wins (line)"), 3)
	tidy.exitsWith(0)

	end := decode[protocol.State](s.get("/api/v1/rooms/" + code))
	equal(t, [3]bool{end.Seats.O.Program, end.Seats.X.Program, end.Rated}, [3]bool{true, true, false})
}

func TestSystemAProgramIsNeverLeftRunning(t *testing.T) {
	t.Parallel()
	for name, signal := range map[string]os.Signal{"Ctrl-C": os.Interrupt, "a closed terminal": syscall.SIGHUP, "its own fault": nil} {
		t.Run(name, func(t *testing.T) {
			s := startApp(t)
			code, answer := s.room(againstEasy), ""
			if signal == nil {
				answer = "echo wrong;"
			}
			bot := s.runBot(t.TempDir(), "--name", "Ada", "--room", code, "--move-time", "1m", "--", "sh", "-c",
				passesTrial+`trap '' TERM INT HUP; read s; sleep 100 & echo "pids $$ $! ." >&2; `+answer+` wait`)
			bot.untilItSays(" .")
			if signal == nil {
				bot.exitsWith(0)
			} else {
				s.ok(bot.cmd.Process.Signal(signal))
				bot.exitsWith(1, "the same command carries on")
				equal(t, decode[protocol.State](s.get("/api/v1/rooms/"+code)).Status, protocol.StatusPlaying)
			}
			for _, pid := range regexp.MustCompile(`pids (\d+) (\d+)`).FindStringSubmatch(bot.output.String())[1:] {
				s.eventually("process "+pid+" has ended", func() bool {
					status, _ := os.ReadFile("/proc/" + pid + "/status") // an orphan may wait long to be reaped
					return syscall.Kill(must(strconv.Atoi(pid)), 0) != nil || strings.Contains(string(status), "zombie")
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
			e, home := startApp(t).organise(options), t.TempDir()
			e.manage("POST", "/bots", `{"level":"easy"}`)
			enter := func(home, program string) *job {
				return e.runBot(home, "--name", "Dana", "--tournament", e.code, "--move-time", "1m", "--", "sh", "-c", program)
			}
			stuck := enter(home, passesTrial+`read s; echo asked >&2; read s`)
			stuck.untilItSays("Entered")
			enter(t.TempDir(), soundBot).exitsWith(1, "choose another name")
			e.begin()
			stuck.untilItSays("asked")
			e.ok(stuck.cmd.Process.Kill())
			stuck.exitsWith(-1)

			enter(home, soundBot).exitsWith(0, "Dana is number")
			end := e.until(over)
			equal(t, len(end.Standings), 2)
			if m := end.Matches[0]; m.Games < end.GamesPerMatch || m.Decided == protocol.DecidedByNoShow {
				t.Errorf("the match was decided by %s after %d games, want all %d played", m.Decided, m.Games, end.GamesPerMatch)
			}
			enter(home, soundBot).exitsWith(0, "Dana is number")
		})
	}
}

func TestSystemABotThatStaysPlaysThePlayOff(t *testing.T) {
	t.Parallel()
	e := startApp(t).organise(protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 3000})
	e.manage("POST", "/bots", `{"level":"easy"}`)
	bot := e.runBot(t.TempDir(), "--name", "Dana", "--tournament", e.code, "--stay", "--", "sh", "-c", soundBot)
	bot.untilItSays("Entered")
	e.begin()
	bot.untilItSays("Staying")

	playOff := e.startPlayOff("")
	final := playOff.until(over).Matches[0]
	if final.Games == 0 || final.Decided == protocol.DecidedByNoShow {
		t.Errorf("the final was decided by %s after %d games, want it played", final.Decided, final.Games)
	}
	e.eventually("it stays again", func() bool { return strings.Count(bot.output.String(), "Staying") == 2 })
	e.ok(bot.cmd.Process.Signal(os.Interrupt))
	bot.exitsWith(0)
}

func TestSystemASlowStartCostsNoGameAfterACrash(t *testing.T) {
	t.Parallel()
	s, home := startApp(t), t.TempDir()
	timed := againstEasy
	timed.Clock, timed.OpponentOpens = &protocol.TimeControl{InitialMS: 1900}, true
	crashesOnce := `sleep 2; ` + passesTrial + `mkdir "$HOME/crashed" 2>/dev/null && read s && exit 3; ` + soundBot
	output := s.runBot(home, "--name", "Ada", "--room", s.room(timed), "--games", "4", "--move-time", "1900ms", "--", "sh", "-c", crashesOnce).exitsWith(0, "it crashed")
	equal(t, strings.Count(output, "resigns game"), 1)
	equal(t, strings.Count(output, "(line)")+strings.Count(output, ": draw"), 3)
}

func TestSystemAThoughtEndsWithItsGame(t *testing.T) {
	t.Parallel()
	for name, clock := range map[string]*protocol.TimeControl{"no clock": nil, "a clock": {InitialMS: 3_600_000}} {
		t.Run(name, func(t *testing.T) {
			s := startApp(t)
			code := s.room(protocol.Options{Clock: clock})
			ana := s.join(s.person("Ana"), code)
			thinksOnceForEver := passesTrial + `while read -r state; do mkdir "$HOME/thought" 2>/dev/null && echo thinking >&2 && sleep 1000; ` + firstLegalCell + `; echo $cell; done`
			bot := s.runBot(t.TempDir(), "--name", "Ada", "--room", code, "--games", "2", "--move-time", "1h", "--", "sh", "-c", thinksOnceForEver)
			s.ok(ana.Do(patient(s), s.wait(ana, func(state protocol.State) bool { return state.Turn != "" }).Move(4)))
			bot.untilItSays("thinking")
			s.do(ana, protocol.CommandResign)
			s.wait(ana, func(state protocol.State) bool { return state.Game == 2 && state.Ply == 1 })
			s.do(ana, protocol.CommandResign)
			bot.exitsWith(0, "game 1 ended while the program was thinking", "Game 2: Ada wins")
		})
	}
}

func TestSystemAFaultIsExportedAsOne(t *testing.T) {
	t.Parallel()
	e := startApp(t).organise(protocol.TournamentOptions{})
	e.manage("POST", "/bots", `{"level":"easy"}`)
	bot := e.runBot(t.TempDir(), "--name", "Dana", "--tournament", e.code, "--", "sh", "-c", passesTrial+`read s; exit 3`)
	bot.untilItSays("Entered")
	e.begin()
	bot.exitsWith(0)
	equal(t, readTable(e.get(e.path + "/games.csv").body)[0]["fault"], "crash")
	contains(t, e.get(e.path+"/games.ndjson").body, `"fault":"crash"`)
}

func TestSystemAProgramAnswersOffersAndStaysForARestart(t *testing.T) {
	t.Parallel()
	s := startApp(t)
	code := s.room(protocol.Options{})
	ana := s.join(s.person("Ana"), code)
	bot := s.runBot(t.TempDir(), "--name", "Ada", "--room", code, "--", "sh", "-c", soundBot)
	s.ok(ana.Do(patient(s), s.wait(ana, func(state protocol.State) bool { return state.Turn != "" }).Move(4)))
	s.wait(ana, atPly(2))
	for _, kind := range []protocol.OfferKind{protocol.OfferDraw, protocol.OfferTakeback} {
		s.ok(ana.Do(patient(s), protocol.Command{Type: protocol.CommandOffer, Kind: kind}))
		equal(t, s.wait(ana, func(state protocol.State) bool { return state.Offer == nil }).Ply, 2)
	}
	s.do(ana, protocol.CommandReset)
	s.play(ana, nil, 4)
	s.wait(ana, atPly(2))
	s.do(ana, protocol.CommandResign)
	bot.exitsWith(0, "Game 2: Ada wins")
}

func TestSystemATwinOnOneComputerIsRefused(t *testing.T) {
	t.Parallel()
	e, home := startApp(t).organise(protocol.TournamentOptions{}), t.TempDir()
	first := e.runBot(home, "--name", "Twin", "--tournament", e.code, "--", "sh", "-c", soundBot)
	first.untilItSays("Entered")
	e.runBot(home, "--name", "Twin", "--tournament", strings.ToLower(e.code), "--", "sh", "-c", soundBot).exitsWith(1, "Twin is already playing")
	e.runBot(home, "--name", "Twin", "--room", e.room(againstEasy), "--", "sh", "-c", soundBot).exitsWith(0)
	e.ok(first.cmd.Process.Signal(os.Interrupt))
	first.exitsWith(1)
}

func TestSystemABotThatCannotPlayTakesNoSeat(t *testing.T) {
	t.Parallel()
	s, home := startApp(t), t.TempDir()
	code, badToken := s.room(protocol.Options{}), filepath.Join(home, "token")
	s.ok(os.WriteFile(badToken, []byte("short"), 0o600))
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
		output := fails(t, []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home}, append([]string{"bot", "--url", s.url, "--name", "Ada"}, args...)...)
		contains(t, output, want)
	}
	equal(t, decode[protocol.State](s.get("/api/v1/rooms/"+code)).Seats.O, nil)
}
