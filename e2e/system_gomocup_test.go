//go:build system && unix

package e2e

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func runEngine(s harness.Server, style, code string, flags ...string) *harness.Job {
	s.Helper()
	args := append([]string{"--name", "Engine", "--room", code, "--protocol", "gomocup", "--move-time", "30s"}, flags...)
	return runBot(s, s.TempDir(), append(args, "--", "env", "GORACE=atexit_sleep_ms=0", engineStyle+"="+style, harness.Must(os.Executable()))...)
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
		{"restarts", gomoku, []string{"RESTART", "INFO game_type 1"}},
		{"bare CR", oblong, []string{"RECTSTART 9,6"}},
		{"suggests", timed, []string{"INFO timeout_match 600000", "PLAY 0,0"}},
		{"from a position", begun, []string{"BOARD", "0,0,2", "1,1,1", "1,0,2", "DONE"}},
	} {
		t.Run(c.style, func(t *testing.T) {
			s := harness.StartServer(t)
			output := runEngine(s, c.style, s.CreateRoom(c.options), "--games", "2").ExitsWith(0, "MESSAGE depth 3", `got "TURN `, `got "INFO time_left `, "Game 2: ")
			for _, line := range c.sent {
				harness.Contains(t, output, "got "+strconv.Quote(line+"\r\n"))
			}
			harness.Equal(t, strings.Count(output, "resigns"), 0)
			harness.NotContains(t, output, "max_memory")
			if c.style == "restarts" {
				harness.Equal(t, strings.Count(output, `START `), 1)
			}
		})
	}
	s := harness.StartServer(t)
	code := s.CreateRoom(oblong)
	runEngine(s, "only 20", code).ExitsWith(1, "ERROR only 20 by 20")
	harness.NotContains(t, runEngine(s, "only squares", code, "--move-time", "1ms", "--start-time", "300ms").ExitsWith(1, "no answer in 300ms", "RECTSTART 9,6"), "Python")
	harness.Equal(t, harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+code)).Seats.O, nil)
}

func TestSystemAnEngineNeverLoadsOnItsClock(t *testing.T) {
	t.Parallel()
	tour := harness.StartServer(t).CreateTournament(protocol.TournamentOptions{
		Format: protocol.RoundRobin, GamesPerMatch: 4, PauseMS: new(int64(0)),
		Options: protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 5, Clock: &protocol.TimeControl{InitialMS: 1900}},
	})
	tour.Manage("POST", "/bots", `{"level":"3"}`)
	engine := runBot(tour.Server, t.TempDir(), "--name", "Engine", "--tournament", tour.Code, "--protocol", "gomocup", "--",
		"sh", "-c", "sleep 2; "+engineStyle+"=plain exec "+harness.Must(os.Executable()))
	engine.WaitForLog("Entered")
	tour.Begin()
	output := engine.ExitsWith(0, `got "BOARD`)
	harness.NotContains(t, output, "resigns")
	harness.Equal(t, strings.Count(tour.Get("/api/v1/tournaments/"+tour.Code+"/games.ndjson").Body, `"reason":"line"`), 4)
	for _, told := range regexp.MustCompile(`INFO (?:timeout_turn|time_left) (\S+?)\\r`).FindAllStringSubmatch(output, -1) {
		if ms := harness.Must(strconv.Atoi(told[1])); ms < 1 || ms > 1800 {
			t.Errorf("it was told %s, want from 1 to 1800", told[0])
		}
	}
}
