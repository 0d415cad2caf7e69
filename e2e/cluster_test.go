//go:build unix

package e2e

import (
	"database/sql"
	"net/http"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

func TestEverythingWorksAcrossNodes(t *testing.T) {
	t.Parallel()
	nodes := harness.StartNodes(t, 3)
	a, b, c := nodes[0], nodes[1], nodes[2]
	wall := c.Dial("/api/v1/wall/ws")
	code := c.CreateRoom(protocol.Options{Listed: true, Rated: true})
	ana, bo, viewer := a.Join(a.NewClient("Ana"), code), b.Join(b.NewClient("Bo"), code), c.Watch(code)
	a.Play(ana, bo, 0, 3, 1, 4, 2)
	if seat := a.Wait(viewer, harness.GameOver).Seats.X; !seat.Online {
		t.Errorf("X is %+v, want them online", *seat)
	}
	harness.Equal(t, harness.Decode[protocol.State](b.Get("/api/v1/rooms/"+code)).Score.O, 1)
	harness.Equal(t, protocol.CodeOf(bo.Do(harness.Context(t), protocol.Command{Type: protocol.CommandMove})), protocol.CodeGameOver)
	harness.Follow(wall, func(w *protocol.Wall) bool {
		return len(w.Rooms) == 1 && w.Rooms[0].Ply == 5 && len(w.Leaderboard.Players) == 2
	})
	harness.Equal(t, len(harness.Decode[protocol.Lobby](b.Get("/api/v1/lobby")).Rooms), 1)
	harness.Equal(t, b.DialRoom("BBBBBB").ClosedWith(), protocol.CloseNotFound)

	botRoom := a.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})
	a.Watch(botRoom)
	harness.Must(b.NewClient("Cy").Play(harness.Context(t), botRoom, harness.FirstLegal))
	matchForty(nodes...)
	useHostsPowers(c, b)
}

func TestEveryScreenFollowsChangesAtAnotherNode(t *testing.T) {
	t.Parallel()
	nodes := harness.StartNodes(t, 3)
	followEverything(nodes[1], nodes[2])
}

func TestTheHopIsAuthenticatedAndKeepsTheClientsAddress(t *testing.T) {
	t.Parallel()
	nodes := harness.StartNodes(t, 2, func(c *app.Config) {
		c.TrustedProxies, c.Limits.AddressConnections = harness.Loopback, 1
	})
	owner, other := nodes[0], nodes[1]
	code := owner.CreateRoom(protocol.Options{})
	from := func(s harness.Server, address string) error {
		who := s.NewClient("")
		who.HTTP = &http.Client{Transport: forwardedFor(address)}
		conn, err := who.Join(harness.Context(t), code, client.JoinOptions{})
		if err == nil {
			t.Cleanup(conn.Close)
		}
		return err
	}
	owner.OK(from(owner, "192.0.2.1"))
	owner.OK(from(other, "192.0.2.2"))
	owner.OK(from(other, "192.0.2.3"))
	harness.Equal(t, protocol.CodeOf(from(other, "192.0.2.1")), protocol.CodeRateLimited)

	for _, secret := range []string{"", harness.HostToken} {
		harness.Equal(t, owner.Request("POST", "/node/rooms/"+code+"/orders", `{"kind":"close"}`, "Tttd-Node-Secret", secret).Outcome(), "403 forbidden")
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
	nodes, db := harness.StartNodesOn(t, url, 2), harness.Must(sql.Open("pgx", url))
	defer db.Close()
	c, lobby := nodes[0], nodes[1].Dial("/api/v1/lobby/ws")
	lobby.Read()

	// This change has no event at all, so only the sweep that follows a new connection can find it
	// in time.
	code := c.CreateTournament(protocol.TournamentOptions{Name: "Before"}).Code
	harness.Follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 1 })
	harness.Must(db.Exec(`UPDATE tournaments SET head = replace(head, 'Before', 'After') WHERE code = $1`, code))
	c.Eventually("both nodes have lost their listener", func() bool {
		var cut int
		c.OK(db.QueryRow(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity 
			WHERE datname = current_database() AND (query LIKE 'LISTEN%' OR query = '-- ping')`).Scan(&cut))
		return cut >= 2
	})
	harness.Follow(lobby, func(l *protocol.Lobby) bool { return l.Tournaments[0].Name == "After" })

	c.CreateTournament(protocol.TournamentOptions{})
	harness.Follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 2 })
}
