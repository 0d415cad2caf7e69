package e2e

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestCommandsFindTheServerOnTheirDataAndSendNothingOnceItIsGone(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data)
	commands := [][]string{
		{"healthcheck"},
		{"bench", "--rooms", "1", "--duration", "100ms"},
		{"rehearse", "--entrants", "2", "--think", "0"},
		{"bot", "--name", "Ada", "--token-file", filepath.Join(t.TempDir(), "token"), "--room", p.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot}),
			"--", "sed", "-u", `s/.*"legal":\[\([0-9]*\).*/\1/`},
	}
	for _, command := range commands {
		harness.RunSucceeds(t, []string{"TTTD_DATA=" + data}, command...)
	}

	p.Kill()
	var requests atomic.Int64
	stranger := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	stranger.Listener.Close()
	stranger.Listener = harness.Must(net.Listen("tcp", strings.TrimPrefix(p.URL, "http://")))
	stranger.Start()
	defer stranger.Close()
	for _, command := range commands {
		harness.Contains(t, harness.RunFails(t, []string{"TTTD_DATA=" + data}, command...), "no server is running on "+data)
	}
	harness.Equal(t, requests.Load(), 0)
}

func TestTheRehearseCommandLeavesNoTrace(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	p := harness.StartProcess(t, "--data", data, "--host-token", harness.HostToken)
	ana := p.NewClient("Ana")
	seen := whatPeopleSee(p.Server, ana)
	harness.Contains(t, harness.RunSucceeds(t, nil, "rehearse", "--url", p.URL, "--entrants", "5", "--think", "0"), "is the champion")
	harness.Equal(t, whatPeopleSee(p.Server, ana), seen)

	interrupted := exec.Command(harness.Binary(), "rehearse", "--data", data, "--entrants", "4")
	job := p.StartJob(interrupted)
	job.WaitForLog("Round 1")
	p.OK(interrupted.Process.Signal(os.Interrupt))
	job.ExitsWith(0, "has been deleted", "Stopped")
	harness.Equal(t, whatPeopleSee(p.Server, ana), seen)

	job = p.StartJob(exec.Command(harness.Binary(), "rehearse", "--data", data, "--evening", "--entrants", "3", "--think", "0"))
	evening := beginEvening(p.Server, `{}`)
	evening.Until(func(t protocol.Tournament) bool { return len(t.Standings) == 3 })
	evening.goTo(protocol.StepOver)
	job.ExitsWith(0, "gone home")
	harness.Equal(t, whatPeopleSee(p.Server, ana), seen)
}
