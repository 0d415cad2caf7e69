package e2e

import (
	"slices"
	"sync"
	"testing"
	"time"

	"tttd/client"
	"tttd/protocol"
)

var firstLegal = client.PlayOptions{Strategy: func(s protocol.State) int { return s.Legal[0] }}

func TestEveryVariantAgainstABotAndThenAnalysed(t *testing.T) {
	t.Parallel()
	s := startApp(t, noRateLimits) // on fake time no search would be cut short
	for _, options := range []protocol.Options{
		{Level: protocol.Hard}, {Variant: protocol.Misere}, {Variant: protocol.Vanishing, Level: protocol.Easy},
		{Variant: protocol.Ultimate}, {Variant: protocol.Gomoku}, {Variant: protocol.Custom, Width: 6, Height: 4, K: 4},
	} {
		options.Opponent = protocol.OpponentBot
		code := s.room(options)
		analysis := "/api/v1/games/" + must(s.person("").State(patient(s), code)).GameID + "/analysis"
		equal(s, s.get(analysis).outcome(), "409 conflict")
		ana := s.join(s.person("Ana"), code)
		s.play(ana, nil, 0)
		s.wait(ana, atPly(2))
		s.do(ana, protocol.CommandResign)
		end := ana.State()
		judged := decode[protocol.Analysis](s.get(analysis))
		equal(s, len(judged.Moves), end.Ply)
		equal(s, judged.Exact, end.Width == 3)
	}
}

func TestFortyPeopleOpenOneReplayAtOnce(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.pair(s.room(protocol.Options{Variant: protocol.Custom, Width: 5, Height: 4, K: 3}))
		s.play(ana, bo, 6, 0, 7, 4, 8)
		game := "/api/v1/games/" + s.wait(ana, finished).GameID

		var opening sync.WaitGroup
		analyses := make([]string, 40)
		for i := range analyses {
			opening.Go(func() {
				for _, path := range []string{game, game + "/positions", game + "/analysis"} {
					answer := s.get(path)
					equal(s, answer.outcome(), "200")
					analyses[i] = answer.body
				}
			})
		}
		opening.Wait()
		equal(s, len(slices.Compact(analyses)), 1)
	})
}

func TestABotDeclinesADrawAndOpensTheSecondGame(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana := s.join(s.person("Ana"), s.room(protocol.Options{}))
		s.do(ana, protocol.CommandCallBot)
		s.ok(ana.Do(patient(s), protocol.Command{Type: protocol.CommandOffer, Kind: protocol.OfferDraw}))
		s.wait(ana, func(s protocol.State) bool { return s.Offer == nil })
		s.do(ana, protocol.CommandResign)
		s.do(ana, protocol.CommandReset)
		equal(s, s.wait(ana, atPly(1)).Turn, protocol.O)
	})
}

func TestABotResumesAfterACrash(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code, ana := s.room(protocol.Options{Variant: protocol.Ultimate, Opponent: protocol.OpponentBot}), s.person("Ana")
		s.play(s.join(ana, code), nil, 40)
		s.crash()
		s.startServer()
		s.wait(s.join(ana, code), atPly(2))
	})
}

// BenchmarkBesideBots times two people's moves while others keep hard bots thinking without a pause.
func BenchmarkBesideBots(b *testing.B) {
	for name, bots := range map[string]int{"alone": 0, "fifty bots": 50} {
		b.Run(name, func(b *testing.B) {
			server := client.Client{URL: startProcess(b, "--data", b.TempDir(), "--no-rate-limits").url}
			var mu sync.Mutex
			var slowestBot time.Duration
			for i := range bots {
				options := protocol.Options{Variant: []protocol.Variant{"ultimate", "gomoku"}[i%2], Opponent: "bot", Level: "hard"}
				conn := must(server.Join(b.Context(), must(server.CreateRoom(b.Context(), options)).Room, client.JoinOptions{}))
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
			code := must(server.CreateRoom(b.Context(), protocol.Options{Opponent: protocol.OpponentLocal})).Room
			conn := must(server.Join(b.Context(), code, client.JoinOptions{}))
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
	if finished(s) {
		return protocol.Command{Type: protocol.CommandReset}
	}
	return s.Move(s.Legal[len(s.Legal)/2])
}
