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

// StartNodes runs a cluster in this process.
func StartNodes(t *testing.T, size int, adjust ...func(*app.Config)) (nodes []Server) {
	return StartNodesOn(t, pgtest.Database(t), size, adjust...)
}

func StartNodesOn(t *testing.T, url string, size int, adjust ...func(*app.Config)) (nodes []Server) {
	for range size {
		nodes = append(nodes, StartServer(t, append(adjust, WithHost, func(c *app.Config) { c.DataDir, c.DatabaseURL = "", url })...))
	}
	return nodes
}

func TestEverythingWorksAcrossNodes(t *testing.T) {
	t.Parallel()
	nodes := StartNodes(t, 3)
	a, b, c := nodes[0], nodes[1], nodes[2]
	wall := c.Dial("/api/v1/wall/ws")
	code := c.CreateRoom(protocol.Options{Listed: true, Rated: true})
	ana, bo, viewer := a.Join(a.NewClient("Ana"), code), b.Join(b.NewClient("Bo"), code), c.Watch(code)
	a.Play(ana, bo, 0, 3, 1, 4, 2)
	if seat := a.Wait(viewer, GameOver).Seats.X; !seat.Online {
		t.Errorf("X is %+v, want them online", *seat)
	}
	Equal(t, Decode[protocol.State](b.Get("/api/v1/rooms/"+code)).Score.O, 1)
	Equal(t, protocol.CodeOf(bo.Do(Context(t), protocol.Command{Type: protocol.CommandMove})), protocol.CodeGameOver)
	Follow(wall, func(w *protocol.Wall) bool {
		return len(w.Rooms) == 1 && w.Rooms[0].Ply == 5 && len(w.Leaderboard.Players) == 2
	})
	Equal(t, len(Decode[protocol.Lobby](b.Get("/api/v1/lobby")).Rooms), 1)
	Equal(t, b.DialRoom("BBBBBB").ClosedWith(), protocol.CloseNotFound)

	botRoom := a.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})
	a.Watch(botRoom)
	Must(b.NewClient("Cy").Play(Context(t), botRoom, FirstLegal))
	matchForty(nodes...)
	useHostsPowers(c, b)
}

func TestEveryScreenFollowsChangesAtAnotherNode(t *testing.T) {
	t.Parallel()
	nodes := StartNodes(t, 3)
	followEverything(nodes[1], nodes[2])
}

func TestTheHopIsAuthenticatedAndKeepsTheClientsAddress(t *testing.T) {
	t.Parallel()
	nodes := StartNodes(t, 2, func(c *app.Config) {
		c.TrustedProxies, c.Limits.AddressConnections = Loopback, 1
	})
	owner, other := nodes[0], nodes[1]
	code := owner.CreateRoom(protocol.Options{})
	from := func(s Server, address string) error {
		who := s.NewClient("")
		who.HTTP = &http.Client{Transport: forwardedFor(address)}
		conn, err := who.Join(Context(t), code, client.JoinOptions{})
		if err == nil {
			t.Cleanup(conn.Close)
		}
		return err
	}
	owner.OK(from(owner, "192.0.2.1"))
	owner.OK(from(other, "192.0.2.2"))
	owner.OK(from(other, "192.0.2.3"))
	Equal(t, protocol.CodeOf(from(other, "192.0.2.1")), protocol.CodeRateLimited)

	for _, secret := range []string{"", HostToken} {
		Equal(t, owner.Request("POST", "/node/rooms/"+code+"/orders", `{"kind":"close"}`, "Tttd-Node-Secret", secret).Outcome(), "403 forbidden")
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
	nodes, db := StartNodesOn(t, url, 2), Must(sql.Open("pgx", url))
	defer db.Close()
	c, lobby := nodes[0], nodes[1].Dial("/api/v1/lobby/ws")
	lobby.Read()

	// This change has no event at all, so only the sweep that follows a new connection can find it in time.
	code := c.CreateTournament(protocol.TournamentOptions{Name: "Before"}).Code
	Follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 1 })
	Must(db.Exec(`UPDATE tournaments SET head = replace(head, 'Before', 'After') WHERE code = $1`, code))
	c.Eventually("both nodes have lost their listener", func() bool {
		var cut int
		c.OK(db.QueryRow(`SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity 
			WHERE datname = current_database() AND (query LIKE 'LISTEN%' OR query = '-- ping')`).Scan(&cut))
		return cut >= 2
	})
	Follow(lobby, func(l *protocol.Lobby) bool { return l.Tournaments[0].Name == "After" })

	c.CreateTournament(protocol.TournamentOptions{})
	Follow(lobby, func(l *protocol.Lobby) bool { return len(l.Tournaments) == 2 })
}
