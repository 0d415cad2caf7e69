//go:build system && unix

package e2e

import (
	"context"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// A cluster is real processes on a real PostgreSQL.
type Cluster struct {
	Server
	DatabaseURL string
	Nodes       []*Process
}

func StartCluster(t testing.TB, size int) *Cluster {
	return StartClusterOn(t, pgtest.Database(t), Binary(), size)
}

func StartClusterOn(t testing.TB, database, program string, size int) *Cluster {
	c := &Cluster{DatabaseURL: database}
	for range size {
		c.Nodes = append(c.Nodes, StartProgram(t, program, "--database-url", c.DatabaseURL, "--no-rate-limits"))
	}
	c.Server = c.Nodes[0].Server
	return c
}

// BalancedClient sends each connection to a random node, as a balancer with no sticky routing does, passing over dead ones.
func (c *Cluster) BalancedClient() client.Client {
	var addresses []string
	for _, node := range c.Nodes {
		addresses = append(addresses, strings.TrimPrefix(node.URL, "http://"))
	}
	dial := func(ctx context.Context, network, _ string) (conn net.Conn, err error) {
		for _, i := range rand.Perm(len(addresses)) {
			conn, err = new(net.Dialer).DialContext(ctx, network, addresses[i])
			if err == nil {
				break
			}
		}
		return conn, err
	}
	return client.Client{URL: "http://cluster", HTTP: &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}}
}

func TestSystemARoomIsTakenOverFromAPausedNodeAndNobodysClockIsCharged(t *testing.T) {
	t.Parallel()
	c := StartCluster(t, 2)
	owner, other := c.Nodes[0], c.Nodes[1]
	code := owner.CreateRoom(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 4000}})
	ana, bo := owner.Join(owner.NewClient("Ana"), code), other.NewClient("Bo")
	relayed := other.Join(bo, code)
	c.Play(ana, nil, 4)
	c.OK(owner.Cmd.Process.Signal(syscall.SIGSTOP))
	defer owner.Cmd.Process.Signal(syscall.SIGCONT)
	if state, err := relayed.Wait(Context(t), GameOver); err == nil {
		t.Fatalf("the game ended with %+v, want the socket closed", *state.Result)
	}

	back := Must(bo.Play(Context(t), code, client.PlayOptions{Strategy: FirstLegal.Strategy, Until: AtPly(1)}))
	Equal(t, back.Status, protocol.StatusPlaying)
}

func TestSystemATournamentEndsWhileItsNodesAreKilledInTurn(t *testing.T) {
	t.Parallel()
	c := StartCluster(t, 3)
	killed := 0
	finished, err := rehearsal.Rehearsal{
		Server: c.BalancedClient(), Entrants: 8, Think: 20 * time.Millisecond, Options: protocol.TournamentOptions{Format: protocol.Swiss, PauseMS: new(int64(0))},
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
	Equal(t, killed, 3)
	for _, m := range finished.Matches {
		Equal(t, m.Decided, protocol.DecidedByGames)
	}
	checkCounted(c.Server, finished)
}
