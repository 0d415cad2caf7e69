//go:build unix

package e2e

import (
	"database/sql"
	"net/http"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// startNodes runs a cluster in this process.
func startNodes(t *testing.T, size int, adjust ...func(*app.Config)) (nodes []site) {
	return startNodesOn(t, pgtest.Database(t), size, adjust...)
}

func startNodesOn(t *testing.T, url string, size int, adjust ...func(*app.Config)) (nodes []site) {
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

func TestANodeThatCouldNotListenCatchesUp(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	nodes, db := startNodesOn(t, url, 2), must(sql.Open("pgx", url))
	defer db.Close()
	c, lobby := nodes[0], nodes[1].dialPath("/api/v1/lobby/ws")
	lobby.read()

	// This change has no event at all, so only the sweep that follows a new connection can find it in time.
	code := c.organise(protocol.TournamentOptions{Name: "Before"}).code
	follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 1 })
	must(db.Exec(`UPDATE tournaments SET head = replace(head, 'Before', 'After') WHERE code = $1`, code))
	c.eventually("both nodes have lost their listener", func() bool {
		var cut int
		c.ok(db.QueryRow(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity 
			WHERE datname = current_database() AND (query LIKE 'LISTEN%' OR query = '-- ping')`).Scan(&cut))
		return cut >= 2
	})
	follow(lobby, func(l *protocol.Lobby) bool { return l.Tournaments[0].Name == "After" })

	c.organise(protocol.TournamentOptions{})
	follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 2 })
}
