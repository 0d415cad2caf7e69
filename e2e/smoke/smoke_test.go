//go:build system

// Package smoke tries a build of tttd on the system that it is for. Unlike the other tests, these
// run on Windows and macOS too.
package smoke

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

var (
	binary = flag.String("binary", "../../.tools/tttd", "the build of tttd to try")
	// With either of these, the test binary is a duel's program, and runs no tests.
	playAs = flag.String("play-as", "", "answer each state with its first legal cell")
	hangOn = flag.String("hang-on", "", "connect to this address, and never answer or end")
)

func TestMain(m *testing.M) {
	flag.Parse()
	switch {
	case *playAs == "two words":
		for states := bufio.NewScanner(os.Stdin); states.Scan(); {
			var state protocol.State
			if json.Unmarshal(states.Bytes(), &state) == nil {
				fmt.Println(state.Legal[0])
			}
		}
	case *hangOn != "":
		if conn, err := net.Dial("tcp", *hangOn); err == nil {
			io.Copy(io.Discard, conn)
		}
	case *playAs == "":
		m.Run()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, *binary, args...)
	cmd.WaitDelay = time.Second
	output, err := cmd.CombinedOutput()
	return string(output), err
}

// startServer returns the address of a server on a data directory, and a function that kills it.
func startServer(t *testing.T, data string) (url string, kill func()) {
	server := exec.Command(*binary, "--addr", "127.0.0.1:0", "--data", data)
	server.Stderr = os.Stderr
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	kill = func() {
		server.Process.Kill()
		server.Wait()
	}
	t.Cleanup(kill)
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(50 * time.Millisecond) {
		if found, err := app.FindServer(data); err == nil {
			return found.URL, kill
		}
	}
	t.Fatal("the server did not start")
	return "", nil
}

func TestSystemTheBuildServesAGameAndKeepsItThroughAKill(t *testing.T) {
	ctx, data := t.Context(), filepath.Join(t.TempDir(), "données 数据")
	url, kill := startServer(t, data)
	ana := client.Client{URL: url, Name: "Ana"}
	room := must(ana.CreateRoom(ctx, protocol.Options{Opponent: protocol.OpponentBot})).Room
	ended := must(ana.Play(ctx, room, client.PlayOptions{Strategy: func(s protocol.State) int { return s.Legal[0] }}))
	for _, command := range [][]string{{"healthcheck"}, {"backup", "--check", t.TempDir()}} {
		if output, err := run(t, append(command, "--data", data)...); err != nil {
			t.Errorf("%s: %v: %s", command[0], err, output)
		}
	}

	kill()
	ana.URL, _ = startServer(t, data)
	if kept := must(ana.State(ctx, room)); kept.Board != ended.Board || kept.Result == nil {
		t.Errorf("after a kill the board is %s, want the finished %s", kept.Board, ended.Board)
	}
}

// selfInQuotes returns a command line that runs a copy of the test binary, from a path with a
// space.
func selfInQuotes(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "my bot.exe")
	if err := os.WriteFile(path, must(os.ReadFile(must(os.Executable()))), 0o700); err != nil {
		t.Fatal(err)
	}
	return `"` + path + `"`
}

func TestSystemADuelRunsACommandWithQuotes(t *testing.T) {
	output, err := run(t, "duel", "--games", "2", selfInQuotes(t)+` -play-as "two words"`, "hard")
	if err != nil || !strings.Contains(output, "0 won") || strings.Contains(output, "fault") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestSystemADuelKillsAProgramThatHangs(t *testing.T) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	// The second command keeps a shell from replacing itself with the first.
	line := selfInQuotes(t) + " -hang-on " + listener.Addr().String() + " && echo"
	if output, err := run(t, "duel", "--start-time", "5s", "--move-time", "1ms", line, "hard"); err == nil {
		t.Errorf("the duel went ahead: %s", output)
	}
	listener.(*net.TCPListener).SetDeadline(time.Now().Add(time.Minute))
	program := must(listener.Accept())
	defer program.Close()
	program.SetDeadline(time.Now().Add(20 * time.Second))
	if _, err := program.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the program has outlived the duel")
	}
}
