//go:build system && unix

package e2e

import (
	"syscall"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestSystemARoomIsTakenOverFromAPausedNodeAndNobodysClockIsCharged(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 2)
	owner, other := c.Nodes[0], c.Nodes[1]
	code := owner.CreateRoom(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 4000}})
	ana, bo := owner.Join(owner.NewClient("Ana"), code), other.NewClient("Bo")
	relayed := other.Join(bo, code)
	c.Play(ana, nil, 4)
	c.OK(owner.Cmd.Process.Signal(syscall.SIGSTOP))
	defer owner.Cmd.Process.Signal(syscall.SIGCONT)
	if state, err := relayed.Wait(harness.Context(t), harness.GameOver); err == nil {
		t.Fatalf("the game ended with %+v, want the socket closed", *state.Result)
	}

	back := harness.Must(bo.Play(harness.Context(t), code, client.PlayOptions{Strategy: harness.FirstLegal.Strategy, Until: harness.AtPly(1)}))
	harness.Equal(t, back.Status, protocol.StatusPlaying)
}

func TestSystemATournamentEndsWhileItsNodesAreKilledInTurn(t *testing.T) {
	t.Parallel()
	c := harness.StartCluster(t, 3)
	killed := 0
	organiser := c.BalancedClient()
	organiser.Token = protocol.NewToken()
	finished, err := rehearsal.Rehearsal{
		Server: organiser, AsPeople: true, Entrants: 8, Think: 20 * time.Millisecond, Options: protocol.TournamentOptions{Format: protocol.Swiss, PauseMS: new(int64(0))},
		OnOpen: func(protocol.TournamentInvite) {},
		OnProgress: func(now protocol.Tournament) {
			// Each in turn is the oldest, which directs the tournament.
			if now.Round > killed && now.Matches[len(now.Matches)-1].Status == protocol.StatusPlaying {
				c.Nodes[killed].Kill()
				c.Nodes[killed].Start()
				killed++
			}
		},
	}.Run(t.Context())
	c.OK(err)
	harness.Equal(t, killed, 3)
	for _, m := range finished.Matches {
		harness.Equal(t, m.Decided, protocol.DecidedByGames)
	}
	checkCounted(c.Server, finished)
}
