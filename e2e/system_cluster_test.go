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
type cluster struct {
	site
	database string
	nodes    []*process
}

func startCluster(t testing.TB, size int) *cluster {
	return startClusterOn(t, pgtest.Database(t), binary(), size)
}

func startClusterOn(t testing.TB, database, program string, size int) *cluster {
	c := &cluster{database: database}
	for range size {
		c.nodes = append(c.nodes, startProgram(t, program, "--database-url", c.database, "--no-rate-limits"))
	}
	c.site = c.nodes[0].site
	return c
}

// anyNode sends each connection to a random node, as a balancer with no sticky routing does, passing over dead ones.
func (c *cluster) anyNode() client.Client {
	var addresses []string
	for _, node := range c.nodes {
		addresses = append(addresses, strings.TrimPrefix(node.url, "http://"))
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
	c := startCluster(t, 2)
	owner, other := c.nodes[0], c.nodes[1]
	code := owner.room(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 4000}})
	ana, bo := owner.join(owner.person("Ana"), code), other.person("Bo")
	relayed := other.join(bo, code)
	c.play(ana, nil, 4)
	c.ok(owner.cmd.Process.Signal(syscall.SIGSTOP))
	defer owner.cmd.Process.Signal(syscall.SIGCONT)
	if state, err := relayed.Wait(patient(t), finished); err == nil {
		t.Fatalf("the game ended with %+v, want the socket closed", *state.Result)
	}

	back := must(bo.Play(patient(t), code, client.PlayOptions{Strategy: firstLegal.Strategy, Until: atPly(1)}))
	equal(t, back.Status, protocol.StatusPlaying)
}

func TestSystemATournamentEndsWhileItsNodesAreKilledInTurn(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3)
	killed := 0
	finished, err := rehearsal.Rehearsal{
		Server: c.anyNode(), Entrants: 8, Think: 20 * time.Millisecond, Options: protocol.TournamentOptions{Format: protocol.Swiss, PauseMS: new(int64(0))},
		OnOpen: func(protocol.TournamentInvite) {},
		OnProgress: func(now protocol.Tournament) {
			// Each in turn is the oldest, which directs the tournament.
			if now.Round > killed && now.Matches[len(now.Matches)-1].Status == protocol.StatusPlaying {
				c.nodes[killed].kill()
				c.nodes[killed].start()
				killed++
			}
		},
	}.Run(t.Context())
	c.ok(err)
	equal(t, killed, 3)
	for _, m := range finished.Matches {
		equal(t, m.Decided, protocol.DecidedByGames)
	}
	checkCounted(c.site, finished)
}
