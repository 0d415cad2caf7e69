package e2e

import (
	"slices"
	"sync"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestEveryVariantAgainstABotAndThenAnalysed(t *testing.T) {
	t.Parallel()
	s := harness.StartServer(t, harness.NoRateLimits) // on fake time no search would be cut short
	for _, options := range []protocol.Options{
		{Level: protocol.Hard}, {Variant: protocol.Misere}, {Variant: protocol.Vanishing, Level: protocol.Easy},
		{Variant: protocol.Ultimate}, {Variant: protocol.Gomoku}, {Variant: protocol.Custom, Width: 6, Height: 4, K: 4},
	} {
		options.Opponent = protocol.OpponentBot
		code := s.CreateRoom(options)
		analysis := "/api/v1/games/" + harness.Must(s.NewClient("").State(harness.Context(s), code)).GameID + "/analysis"
		harness.Equal(s, s.Get(analysis).Outcome(), "409 conflict")
		ana := s.Join(s.NewClient("Ana"), code)
		s.Play(ana, nil, 0)
		s.Wait(ana, harness.AtPly(2))
		s.Do(ana, protocol.CommandResign)
		end := ana.State()
		judged := harness.Decode[protocol.Analysis](s.Get(analysis))
		harness.Equal(s, len(judged.Moves), end.Ply)
		harness.Equal(s, judged.Exact, end.Width == 3)
	}
}

func TestFortyPeopleOpenOneReplayAtOnce(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{Variant: protocol.Custom, Width: 5, Height: 4, K: 3}))
		s.Play(ana, bo, 6, 0, 7, 4, 8)
		game := "/api/v1/games/" + s.Wait(ana, harness.GameOver).GameID

		var opening sync.WaitGroup
		analyses := make([]string, 40)
		for i := range analyses {
			opening.Go(func() {
				for _, path := range []string{game, game + "/positions", game + "/analysis"} {
					answer := s.Get(path)
					harness.Equal(s, answer.Outcome(), "200")
					analyses[i] = answer.Body
				}
			})
		}
		opening.Wait()
		harness.Equal(s, len(slices.Compact(analyses)), 1)
	})
}

func TestABotDeclinesADrawAndOpensTheSecondGame(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana := s.Join(s.NewClient("Ana"), s.CreateRoom(protocol.Options{}))
		s.Do(ana, protocol.CommandCallBot)
		s.OK(ana.Do(harness.Context(s), protocol.Command{Type: protocol.CommandOffer, Kind: protocol.OfferDraw}))
		s.Wait(ana, func(s protocol.State) bool { return s.Offer == nil })
		s.Do(ana, protocol.CommandResign)
		s.Do(ana, protocol.CommandReset)
		harness.Equal(s, s.Wait(ana, harness.AtPly(1)).Turn, protocol.O)
	})
}

func TestABotResumesAfterACrash(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code, ana := s.CreateRoom(protocol.Options{Variant: protocol.Ultimate, Opponent: protocol.OpponentBot}), s.NewClient("Ana")
		s.Play(s.Join(ana, code), nil, 40)
		s.Crash()
		s.Start()
		s.Wait(s.Join(ana, code), harness.AtPly(2))
	})
}

// BenchmarkBesideBots times two people's moves while others keep hard bots thinking without a
// pause.
func BenchmarkBesideBots(b *testing.B) {
	for name, bots := range map[string]int{"alone": 0, "fifty bots": 50} {
		b.Run(name, func(b *testing.B) {
			server := client.Client{URL: harness.StartProcess(b, "--data", b.TempDir(), "--no-rate-limits").URL}
			var mu sync.Mutex
			var slowestBot time.Duration
			for i := range bots {
				options := protocol.Options{Variant: []protocol.Variant{"ultimate", "gomoku"}[i%2], Opponent: "bot", Level: "hard"}
				conn := harness.Must(server.Join(b.Context(), harness.Must(server.CreateRoom(b.Context(), options)).Room, client.JoinOptions{}))
				b.Cleanup(conn.Close)
				go func() {
					for conn.Do(b.Context(), nextCommand(conn.State())) == nil {
						began := time.Now()
						conn.Wait(b.Context(), func(s protocol.State) bool { return s.Turn != protocol.X })
						mu.Lock()
						slowestBot = max(slowestBot, time.Since(began))
						mu.Unlock()
					}
				}()
			}
			code := harness.Must(server.CreateRoom(b.Context(), protocol.Options{Opponent: protocol.OpponentLocal})).Room
			conn := harness.Must(server.Join(b.Context(), code, client.JoinOptions{}))
			defer conn.Close()
			var took []time.Duration
			for b.Loop() {
				time.Sleep(2 * time.Millisecond)
				began := time.Now()
				conn.Do(b.Context(), nextCommand(conn.State()))
				took = append(took, time.Since(began))
			}
			slices.Sort(took)
			mu.Lock()
			defer mu.Unlock()
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(slowestBot.Seconds()*1000, "slowest-bot-ms")
		})
	}
}

func nextCommand(s protocol.State) protocol.Command {
	if harness.GameOver(s) {
		return protocol.Command{Type: protocol.CommandReset}
	}
	return s.Move(s.Legal[len(s.Legal)/2])
}
