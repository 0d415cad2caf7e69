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
	"time"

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

var againstEasy = protocol.Options{Opponent: protocol.OpponentBot, Level: protocol.Easy}

func TestSystemAProgramsFaultIsExplainedAndResignsTheGame(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, program, moveTime, want string }{
		{"a taken cell", `read s; echo 4; read s; echo 4; read s`, "1m", "cell 4, which is taken"},
		{"off the board", `read s; echo 9; read s`, "1m", "the cells go from 0 to 8"},
		{"no number", `read s; printf 'top \033[2Jleft\n'; read s`, "1m", `"top \x1b[2Jleft", which is not a cell's number`},
		{"an endless line", `read s; head -c 3000000 /dev/zero | tr '\0' 7; echo; read s`, "1m", "7777\", which is not a cell's number"},
		{"two answers", `read s; printf '4\n4\n'; read s; read s`, "1m", "when it had not been asked"},
		{"a crash", `read s; echo Traceback >&2; exit 3`, "1m", "Traceback\ntttd: the program resigns game 1"},
		{"an early end", `read s`, "1m", "It must keep reading"},
		{"no flush", `read s; printf 4; read s`, "100ms", "flush"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := startApp(t)
			code := s.room(againstEasy)
			s.runBot(t.TempDir(), "--name", "Ada", "--room", code, "--games", "2", "--move-time", c.moveTime, "--", "sh", "-c", c.program).
				exitsWith(0, c.want, "Legal cells: [", "Game 1: Easy bot wins (resigned)", "resigns game 2", "Game 2: Easy bot wins (resigned)")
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
				`trap '' TERM INT HUP; read s; sleep 100 & echo "pids $$ $! ." >&2; `+answer+` wait`)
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
			stuck := enter(home, `read s; echo asked >&2; read s`)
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

func TestSystemAProgramHasTimeToStartUpOnce(t *testing.T) {
	t.Parallel()
	s := startApp(t)
	output := s.runBot(t.TempDir(), "--name", "Ada", "--room", s.room(againstEasy), "--games", "2", "--move-time", "2s", "--", "sleep", "100").exitsWith(0)
	waits := regexp.MustCompile(`no answer in (\S+)\. `).FindAllStringSubmatch(output, -1)
	if len(waits) != 2 || must(time.ParseDuration(waits[0][1])) <= 2*time.Second || waits[1][1] != "2s" {
		t.Errorf("it waited %q, want more than 2s for the first answer and 2s for the second", waits)
	}
}

func TestSystemTwinsOnOneComputerAreWarned(t *testing.T) {
	t.Parallel()
	e, home := startApp(t).organise(protocol.TournamentOptions{}), t.TempDir()
	var outputs []string
	for range 2 {
		twin := e.runBot(home, "--name", "Twin", "--tournament", e.code, "--", "cat")
		twin.untilItSays("Entered")
		outputs = append(outputs, twin.output.String())
		defer twin.exitsWith(1)
		defer twin.cmd.Process.Signal(os.Interrupt)
	}
	equal(t, strings.Count(outputs[0], "warning"), 0)
	contains(t, outputs[1], "Twin is already playing")
}

func TestSystemAMistypedBotTakesNoSeat(t *testing.T) {
	t.Parallel()
	s, home := startApp(t), t.TempDir()
	code, badToken := s.room(protocol.Options{}), filepath.Join(home, "token")
	s.ok(os.WriteFile(badToken, []byte("short"), 0o600))
	for want, args := range map[string][]string{
		"cannot start the program": {"--room", code, "--", "no-such-program"},
		"plays five in a row":      {"--room", code, "--protocol", "gomocup", "--", "cat"},
		"room_not_found":           {"--room", "BBBBBB", "--", "cat"},
		badToken:                   {"--room", code, "--token-file", badToken, "--", "cat"},
		"can't be used together":   {"--room", code, "--tournament", code, "--", "cat"},
	} {
		output, _ := run(t, []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home}, append([]string{"bot", "--url", s.url, "--name", "Ada"}, args...)...)
		contains(t, output, want)
	}
	equal(t, decode[protocol.State](s.get("/api/v1/rooms/"+code)).Seats.O, nil)
}

func (s site) runEngine(style, code string, flags ...string) *job {
	s.Helper()
	args := append([]string{"--name", "Engine", "--room", code, "--protocol", "gomocup", "--move-time", "30s"}, flags...)
	return s.runBot(s.TempDir(), append(args, "--", "env", "GORACE=atexit_sleep_ms=0", engineStyle+"="+style, must(os.Executable()))...)
}

func TestSystemAGomocupEngineIsManaged(t *testing.T) {
	t.Parallel()
	gomoku := protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentBot}
	oblong, timed, begun := gomoku, gomoku, gomoku
	oblong.Variant, oblong.Width, oblong.Height, oblong.K = protocol.Custom, 9, 6, 5
	timed.Clock, begun.Moves = &protocol.TimeControl{InitialMS: 600_000}, &[]int{0, 16, 1}
	for _, c := range []struct {
		style   string
		options protocol.Options
		sent    []string
	}{
		{"plain", gomoku, []string{"START 15", "INFO timeout_turn 30000", "INFO timeout_match 0", "INFO rule 0", "BEGIN", "END"}},
		{"bare CR", oblong, []string{"RECTSTART 9,6"}},
		{"suggests", timed, []string{"INFO timeout_match 600000", "PLAY 0,0"}},
		{"from a position", begun, []string{"BOARD", "0,0,2", "1,1,1", "1,0,2", "DONE"}},
	} {
		t.Run(c.style, func(t *testing.T) {
			s := startApp(t)
			output := s.runEngine(c.style, s.room(c.options), "--games", "2").exitsWith(0, "MESSAGE depth 3", `got "TURN `, `got "INFO time_left `, "Game 2: ")
			for _, line := range c.sent {
				contains(t, output, "got "+strconv.Quote(line+"\r\n"))
			}
			equal(t, strings.Count(output, "resigns"), 0)
			equal(t, strings.Count(output, `START `), 2)
		})
	}
	s := startApp(t)
	s.runEngine("only 20", s.room(gomoku)).exitsWith(0, "ERROR only 20 by 20", "(resigned)")
}
