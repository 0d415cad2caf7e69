//go:build system && unix

package e2e

import (
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/internal/testkit/pgtest"
	"tttd/protocol"
)

// An attempt is a move at a ply of one room's game, or with no cell a reading of the game's record.
type attempt struct {
	room      string
	ply, cell int
}

// What came of an attempt: "ack", "stale", "unknown", or the moves that were read.
type upshot string

// The model of a room is its moves, one rune each.
var roomModel = porcupine.Model{
	Partition: func(history []porcupine.Operation) (rooms [][]porcupine.Operation) {
		byRoom := map[string][]porcupine.Operation{}
		for _, op := range history {
			byRoom[op.Input.(attempt).room] = append(byRoom[op.Input.(attempt).room], op)
		}
		for _, ops := range byRoom {
			rooms = append(rooms, ops)
		}
		return rooms
	},
	Init: func() any { return "" },
	Step: func(state, input, output any) (bool, any) {
		moves, a, got := []rune(state.(string)), input.(attempt), output.(upshot)
		switch {
		case a.cell < 0:
			return string(got) == state, state
		case a.ply == len(moves):
			return got != "stale", string(append(moves, rune(a.cell)))
		case a.ply < len(moves) && moves[a.ply] == rune(a.cell):
			return got != "stale", state
		}
		return got != "ack", state
	},
}

// A trial has several clients race for the moves of each room, through random nodes.
type trial struct {
	*harness.Cluster
	postgres *pgtest.Server
	began    time.Time
	// running ends when the clients are to stop.
	running context.Context
	racing  sync.WaitGroup

	mu      sync.Mutex
	history []porcupine.Operation
	games   map[string]string
	// ackedAt has when the newest acknowledged move of each room was sent.
	ackedAt map[string]time.Time
}

// begin enters an attempt as unknown before it is sent, so that a check made meanwhile allows for
// its effect.
func (tr *trial) begin(a attempt) (end func(upshot)) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	sent, place := time.Now(), len(tr.history)
	tr.history = append(tr.history, porcupine.Operation{Input: a, Call: int64(sent.Sub(tr.began)), Output: upshot("unknown"), Return: math.MaxInt64})
	return func(got upshot) {
		tr.mu.Lock()
		defer tr.mu.Unlock()
		tr.history[place].Output, tr.history[place].Return = got, int64(time.Since(tr.began))
		if got == "ack" && sent.After(tr.ackedAt[a.room]) {
			tr.ackedAt[a.room] = sent
		}
	}
}

// move sends a move for the ply of a state, and records what came of it.
func (tr *trial) move(ctx context.Context, conn *client.Conn, state protocol.State, cell int) upshot {
	end := tr.begin(attempt{state.Room, state.Ply, cell})
	err := conn.Do(ctx, state.Move(cell))
	got, known := map[protocol.Code]upshot{"": "ack", protocol.CodeStale: "stale"}[protocol.CodeOf(err)]
	if !known {
		return "unknown"
	}
	end(got)
	return got
}

// newRoom gives one player both seats of a board so big that the game outlasts the test.
func (tr *trial) newRoom() (code, token string) {
	options := protocol.Options{Variant: protocol.Custom, Width: 19, Height: 19, K: 19, Opponent: protocol.OpponentLocal}
	return tr.CreateRoom(options), protocol.NewToken()
}

func (tr *trial) startRacing(code, token string) {
	who := tr.BalancedClient()
	who.Token = token
	game := harness.Must(who.State(tr.running, code)).GameID
	tr.mu.Lock()
	tr.games[code] = game
	tr.mu.Unlock()
	for range 3 {
		tr.racing.Go(func() {
			for tr.running.Err() == nil {
				tr.race(who, code)
			}
		})
	}
}

// race makes a few moves on one connection, so that clients keep changing nodes.
func (tr *trial) race(who client.Client, code string) {
	joining, cancel := context.WithTimeout(tr.running, time.Second)
	defer cancel()
	conn, err := who.Join(joining, code, client.JoinOptions{})
	if err != nil {
		time.Sleep(50 * time.Millisecond)
		return
	}
	defer conn.Close()
	for range 1 + rand.IntN(4) {
		state := conn.State()
		// The fuller the board, the slower the play, so that it is never full.
		time.Sleep(rand.N(time.Duration(500*361/(len(state.Legal)+1)) * time.Millisecond))
		moving, cancel := context.WithTimeout(tr.running, 2*time.Second)
		got := tr.move(moving, conn, state, state.Legal[rand.IntN(len(state.Legal))])
		cancel()
		if got == "unknown" {
			return
		}
	}
}

// resumes returns how long it takes until every room has acknowledged a move sent from now on.
func (tr *trial) resumes() time.Duration {
	since := time.Now()
	tr.Eventually("every room plays on", func() bool {
		tr.mu.Lock()
		defer tr.mu.Unlock()
		for code := range tr.games {
			if !tr.ackedAt[code].After(since) {
				return false
			}
		}
		return true
	})
	return time.Since(since).Round(100 * time.Millisecond)
}

func (tr *trial) linearizable() bool {
	for code, id := range tr.games {
		end := tr.begin(attempt{room: code, cell: -1})
		var moves []rune
		for _, cell := range harness.Decode[protocol.Game](tr.Get("/api/v1/games/" + id)).Moves {
			moves = append(moves, rune(cell))
		}
		end(upshot(moves))
	}
	tr.mu.Lock()
	history := slices.Clone(tr.history)
	tr.mu.Unlock()
	verdict := porcupine.CheckOperationsTimeout(roomModel, history, harness.Timeout)
	if verdict == porcupine.Unknown {
		tr.Fatal("the check did not finish")
	}
	return verdict == porcupine.Ok
}

func (tr *trial) busiest() *harness.Process {
	return slices.MaxFunc(tr.Nodes, func(a, b *harness.Process) int { return int(a.Metric("tttd_rooms") - b.Metric("tttd_rooms")) })
}

// splitRoom has two nodes hold one new room, and sends each a different first move.
// A lapsed lease does the same, but only until the owner next renews, which racing clients may
// miss.
func (tr *trial) splitRoom() time.Duration {
	db := harness.Must(sql.Open("pgx", tr.postgres.URL))
	defer db.Close()
	code, token := tr.newRoom()
	former := tr.Join(client.Client{URL: tr.Nodes[0].URL, Token: token}, code)
	harness.Must(db.Exec(`UPDATE rooms SET owner = '' WHERE code = $1`, code))
	owner := tr.Join(client.Client{URL: tr.Nodes[1].URL, Token: token}, code)

	harness.Equal(tr, tr.move(harness.Context(tr), owner, owner.State(), 0), "ack")
	harness.Equal(tr, former.State().Ply, 0)
	tr.move(harness.Context(tr), former, former.State(), 1)
	tr.startRacing(code, token)
	return tr.resumes()
}

// faults each return how long play took to resume.
var faults = []struct {
	name  string
	cause func(*trial) time.Duration
}{
	{"two owners of one room", (*trial).splitRoom},
	{"leases that end unnoticed", func(tr *trial) (took time.Duration) {
		db := harness.Must(sql.Open("pgx", tr.postgres.URL))
		defer db.Close()
		for range 3 {
			harness.Must(db.Exec(`UPDATE nodes SET lease_end_ms = 0`))
			time.Sleep(2500 * time.Millisecond) // each node finds out when it next renews
			took = max(took, tr.resumes())
		}
		return took
	}},
	{"kill -9", func(tr *trial) time.Duration {
		victim := tr.busiest()
		victim.Kill()
		defer victim.Start()
		return tr.resumes()
	}},
	{"SIGSTOP", func(tr *trial) time.Duration {
		victim := tr.busiest()
		tr.OK(victim.Cmd.Process.Signal(syscall.SIGSTOP))
		defer victim.Cmd.Process.Signal(syscall.SIGCONT)
		return tr.resumes()
	}},
	{"a rolling restart", func(tr *trial) (took time.Duration) {
		for _, node := range tr.Nodes {
			tr.OK(node.Cmd.Process.Signal(syscall.SIGTERM))
			began := time.Now()
			<-node.Exited
			tr.resumes()
			took = max(took, time.Since(began).Round(100*time.Millisecond))
			node.Start()
		}
		return took
	}},
	{"a crash of PostgreSQL", func(tr *trial) time.Duration {
		tr.OK(tr.postgres.Crash())
		time.Sleep(3 * time.Second)
		harness.Equal(tr, tr.Get("/readyz").Outcome(), "503 unavailable")
		harness.Equal(tr, tr.DialRoom("BBBBBB").Next()["code"], "unavailable")
		tr.OK(tr.postgres.Resume())
		return tr.resumes()
	}},
}

// survives runs the faults in turn, and stops at the first after which the history is not
// linearizable.
func survives(t *testing.T, program string) bool {
	postgres := pgtest.Start(t)
	tr := &trial{Cluster: harness.StartClusterOn(t, postgres.URL, program, 3), postgres: postgres, began: time.Now(), games: map[string]string{}, ackedAt: map[string]time.Time{}}
	running, stop := context.WithCancel(t.Context())
	tr.running = running
	defer tr.racing.Wait()
	defer stop()
	for range 5 { // the first fault adds a sixth
		tr.startRacing(tr.newRoom())
	}
	for _, fault := range faults {
		tr.resumes()
		t.Logf("after %s, every room played on in %v", fault.name, fault.cause(tr))
		if !tr.linearizable() {
			return false
		}
	}
	stop()
	tr.racing.Wait()
	t.Logf("%d operations", len(tr.history))
	return true
}

func TestSystemAClusterIsLinearizableThroughEveryFault(t *testing.T) {
	t.Parallel()
	if !survives(t, harness.Binary()) {
		t.Error("the history is not linearizable after the last fault above")
	}
}

func TestSystemWithoutTheFenceItIsNot(t *testing.T) {
	t.Parallel()
	const fence = " AND r.epoch = c.epoch AND r.seq = c.seq - 1"
	dir, original := t.TempDir(), harness.Must(filepath.Abs("../internal/storage/store/postgres.go"))
	source := string(harness.Must(os.ReadFile(original)))
	harness.Equal(t, strings.Count(source, fence), 1)
	unfenced, overlay, program := filepath.Join(dir, "postgres.go"), filepath.Join(dir, "overlay.json"), filepath.Join(dir, "tttd")
	os.WriteFile(unfenced, []byte(strings.Replace(source, fence, "", 1)), 0o600)
	os.WriteFile(overlay, harness.Must(json.Marshal(map[string]any{"Replace": map[string]string{original: unfenced}})), 0o600)
	harness.Must(exec.Command("go", "build", "-overlay", overlay, "-o", program, "../cmd/tttd").Output())
	if survives(t, program) {
		t.Error("the history is linearizable with no fence, so the check cannot fail")
	}
}
