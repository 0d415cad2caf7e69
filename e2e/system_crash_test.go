//go:build system && unix

package e2e

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

var kills = flag.Int("kills", 10, "how many times to kill the server")

// A ledger has what the server has told the two players of one room.
type ledger struct {
	code    string
	players map[protocol.Mark]client.Client
	// acked has the acknowledged moves of each game, by ply.
	acked map[string]map[int]int
	seq   int64
}

// playUntilCut plays on from whatever the server now has, until a connection fails.
func (l *ledger) playUntilCut(ctx context.Context, t *testing.T, random *rand.Rand, moves *atomic.Int64) {
	conns := map[protocol.Mark]*client.Conn{}
	for _, mark := range protocol.Marks {
		conn, err := l.players[mark].Join(ctx, l.code, client.JoinOptions{})
		if err != nil {
			return
		}
		defer conn.Close()
		if conns[mark] = conn; !slices.Equal(conn.Welcome().Marks, []protocol.Mark{mark}) || conn.State().Seq < l.seq {
			t.Errorf("%s came back to %v at seq %d, after seq %d", mark, conn.Welcome().Marks, conn.State().Seq, l.seq)
		}
	}
	for state := conns[protocol.X].State(); ; {
		conn, command := conns[protocol.O], protocol.Command{Type: protocol.CommandReset, Game: &state.Game}
		if !harness.GameOver(state) {
			conn, command = conns[state.Turn], state.Move(state.Legal[random.IntN(len(state.Legal))])
		}
		err := conn.Do(ctx, command)
		l.seq = max(l.seq, conn.State().Seq)
		if err != nil {
			harness.Equal(t, protocol.CodeOf(err), protocol.CodeUnavailable)
			return
		}
		if command.Cell != nil {
			if l.acked[state.GameID] == nil {
				l.acked[state.GameID] = map[int]int{}
			}
			l.acked[state.GameID][state.Ply] = *command.Cell
			moves.Add(1)
		}
		state = conn.State()
	}
}

// audit checks every acknowledged move against the records, and the score against their results.
func (l *ledger) audit(s harness.Server) {
	var score protocol.Score
	for page := (protocol.GameList{Next: "2147483647"}); page.Next != ""; {
		page = harness.Decode[protocol.GameList](s.Get("/api/v1/rooms/" + l.code + "/games?limit=100&after=" + page.Next))
		for _, game := range page.Games {
			for ply, cell := range l.acked[game.GameID] {
				if ply >= len(game.Moves) || game.Moves[ply] != cell {
					s.Errorf("game %s has %v, and lost cell %d at ply %d", game.GameID, game.Moves, cell, ply)
				}
			}
			delete(l.acked, game.GameID)
			if game.Result != nil {
				*map[protocol.Mark]*int{protocol.O: &score.O, protocol.X: &score.X, "": &score.Draws}[game.Result.Winner]++
			}
		}
	}
	harness.Equal(s, len(l.acked), 0)
	harness.Equal(s, harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+l.code)).Score, score)
}

func TestSystemKillLosesNoAcknowledgedMove(t *testing.T) {
	t.Parallel()
	p := harness.StartProcess(t, "--data", t.TempDir(), "--no-rate-limits")
	ledgers := make([]*ledger, 20)
	for i := range ledgers {
		ledgers[i] = &ledger{
			code:    p.CreateRoom(protocol.Options{Variant: []protocol.Variant{protocol.Classic, protocol.Ultimate}[i%2]}),
			players: map[protocol.Mark]client.Client{protocol.O: p.NewClient("Ana"), protocol.X: p.NewClient("Bo")},
			acked:   map[string]map[int]int{},
		}
	}
	var moves atomic.Int64
	random := rand.New(rand.NewPCG(3, 4))
	for round := range *kills {
		var playing sync.WaitGroup
		before := moves.Load()
		for i, l := range ledgers {
			playing.Go(func() { l.playUntilCut(t.Context(), t, rand.New(rand.NewPCG(uint64(round), uint64(i))), &moves) })
		}
		p.Eventually("play resumes", func() bool { return moves.Load() > before })
		time.Sleep(time.Duration(random.IntN(300_000)) * time.Microsecond) // the moment of the kill
		p.Kill()
		playing.Wait()
		p.Start()
	}
	for _, l := range ledgers {
		l.audit(p.Server)
	}
	t.Logf("%d kills, %d acknowledged moves", *kills, moves.Load())
}
