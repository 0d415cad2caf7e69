package e2e

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"tttd/internal/mode"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
	"tttd/room"
)

type deafPeer struct{}

func (deafPeer) Send([]byte)              {}
func (deafPeer) SendState([]byte)         {}
func (deafPeer) Close(protocol.CloseCode) {}

// BenchmarkSpectators leaves out the sockets, of which 50,000 are more than most systems allow by
// default.
func BenchmarkSpectators(b *testing.B) {
	for _, spectators := range []int{500, 5000, 50_000} {
		b.Run(fmt.Sprint(spectators, " spectators"), func(b *testing.B) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				rooms := room.NewRegistry(room.Config{MaxSpectators: spectators})
				code := harness.Must(rooms.Create(b.Context(), room.Setup{}))
				for range spectators {
					harness.Must(rooms.Join(b.Context(), code, room.Guest{Watch: true, Peer: deafPeer{}}))
				}
				rooms.Close()
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*spectators), "µs/spectator")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*spectators), "B/spectator")
		})
	}
}

type countingPeer struct {
	deafPeer
	frames *atomic.Int64
}

func (p countingPeer) Send([]byte) { p.frames.Add(1) }

// BenchmarkVotes leaves out the sockets. All but one of the voters change their vote without pause.
func BenchmarkVotes(b *testing.B) {
	for _, voters := range []int{500, 5000} {
		b.Run(fmt.Sprint(voters, " voters"), func(b *testing.B) {
			rooms, ctx := room.NewRegistry(room.Config{NewMode: mode.New}), context.Background()
			defer rooms.Close()
			options := protocol.Options{Variant: protocol.Gomoku, Opponent: protocol.OpponentCrowd, OpponentOpens: true, VoteMS: time.Hour.Milliseconds()}
			code := harness.Must(rooms.Create(ctx, mode.Setup(options)))
			harness.Must(rooms.Join(ctx, code, room.Guest{Peer: deafPeer{}}))
			var frames atomic.Int64
			sessions := make([]*room.Session, voters)
			for i := range sessions {
				sessions[i] = harness.Must(rooms.Join(ctx, code, room.Guest{Watch: true, Peer: countingPeer{frames: &frames}}))
			}
			frames.Store(0)
			answers := make(chan error, 1)
			for i := 0; b.Loop(); i++ {
				sessions[i%(voters-1)].Do(protocol.Command{Type: protocol.CommandVote, Cell: new(i % 225)}, func(err error) { answers <- err })
				if err := <-answers; err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(frames.Load()-int64(b.N))/float64(voters)/b.Elapsed().Seconds(), "tallies/s")
		})
	}
}
