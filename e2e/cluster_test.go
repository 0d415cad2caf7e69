//go:build unix

package e2e

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/pgtest"
	"tttd/internal/rehearsal"
	"tttd/protocol"
)

// A cluster is real processes on a real PostgreSQL.
type cluster struct {
	site
	postgres *pgtest.Server
	nodes    []*process
}

func startCluster(t testing.TB, program string, size int) *cluster {
	c := &cluster{postgres: pgtest.Start(t)}
	for range size {
		c.nodes = append(c.nodes, startProgram(t, program, "--database-url", c.postgres.URL, "--no-rate-limits"))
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

// startNodes runs a cluster in this process, under the race detector.
func startNodes(t *testing.T, size int, adjust ...func(*app.Config)) (nodes []site) {
	url := pgtest.Start(t).URL
	for range size {
		nodes = append(nodes, startApp(t, append(adjust, withHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url })...))
	}
	return nodes
}

func TestEverythingWorksAcrossNodes(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3)
	a, b, c := nodes[0], nodes[1], nodes[2]
	wall := c.dialPath("/api/v1/wall/ws")
	code := c.room(protocol.Options{Listed: true, Rated: true})
	ana, bo, viewer := a.join(a.person("Ana"), code), b.join(b.person("Bo"), code), c.watch(code)
	a.play(ana, bo, 0, 3, 1, 4, 2)
	if seat := a.wait(viewer, finished).Seats.X; !seat.Online {
		t.Errorf("X is %+v, want them online", *seat)
	}
	equal(t, decode[protocol.State](b.get("/api/v1/rooms/"+code)).Score.O, 1)
	equal(t, protocol.CodeOf(bo.Do(patient(t), protocol.Command{Type: protocol.CommandMove})), protocol.CodeGameOver)
	follow(wall, func(w *protocol.Wall) bool {
		return len(w.Rooms) == 1 && w.Rooms[0].Ply == 5 && len(w.Leaderboard.Players) == 2
	})
	equal(t, len(decode[protocol.Lobby](b.get("/api/v1/lobby")).Rooms), 1)
	equal(t, b.dial("BBBBBB").closedWith(), protocol.CloseNotFound)

	botRoom := a.room(protocol.Options{Opponent: protocol.OpponentBot})
	a.watch(botRoom)
	must(b.person("Cy").Play(patient(t), botRoom, firstLegal))
	matchForty(nodes...)
	useHostsPowers(c, b)
}

func TestEveryScreenFollowsChangesAtAnotherNode(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 3)
	followEverything(nodes[1], nodes[2])
}

func TestTheHopIsAuthenticatedAndKeepsTheClientsAddress(t *testing.T) {
	t.Parallel()
	nodes := startNodes(t, 2, func(c *app.Config) {
		c.TrustedProxies, c.Limits.AddressConnections = loopback, 1
	})
	owner, other := nodes[0], nodes[1]
	code := owner.room(protocol.Options{})
	from := func(s site, address string) error {
		who := s.person("")
		who.HTTP = &http.Client{Transport: forwardedFor(address)}
		conn, err := who.Join(patient(t), code, client.JoinOptions{})
		if err == nil {
			t.Cleanup(conn.Close)
		}
		return err
	}
	owner.ok(from(owner, "192.0.2.1"))
	owner.ok(from(other, "192.0.2.2"))
	owner.ok(from(other, "192.0.2.3"))
	equal(t, protocol.CodeOf(from(other, "192.0.2.1")), protocol.CodeRateLimited)

	for _, secret := range []string{"", hostToken} {
		equal(t, owner.request("POST", "/node/rooms/"+code+"/orders", `{"kind":"close"}`, "Tttd-Node-Secret", secret).outcome(), "403 forbidden")
	}
}

type forwardedFor string

func (address forwardedFor) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("X-Forwarded-For", string(address))
	return http.DefaultTransport.RoundTrip(r)
}

func TestARoomIsTakenOverFromAPausedNodeAndNobodysClockIsCharged(t *testing.T) {
	t.Parallel()
	c := startCluster(t, binary(), 2)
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

func TestANodeThatCouldNotListenCatchesUp(t *testing.T) {
	t.Parallel()
	c := startCluster(t, binary(), 2)
	db := must(sql.Open("pgx", c.postgres.URL))
	defer db.Close()
	lobby := c.nodes[1].dialPath("/api/v1/lobby/ws")
	lobby.read()

	// This change has no hint at all, so only the sweep that follows a new connection can find it in time.
	code := c.organise(protocol.TournamentOptions{Name: "Before"}).code
	follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 1 })
	must(db.Exec(`UPDATE tournaments SET head = replace(head, 'Before', 'After') WHERE code = $1`, code))
	c.eventually("both nodes have lost their listener", func() bool {
		var cut int
		c.ok(db.QueryRow(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE query LIKE 'LISTEN%' OR query = '-- ping'`).Scan(&cut))
		return cut >= 2
	})
	follow(lobby, func(l *protocol.Lobby) bool { return l.Tournaments[0].Name == "After" })

	c.organise(protocol.TournamentOptions{})
	follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 2 })
}

func TestATournamentEndsWhileItsNodesAreKilledInTurn(t *testing.T) {
	t.Parallel()
	c := startCluster(t, binary(), 3)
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
