package e2e

import (
	"sync"
	"testing"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAStateGivesTheEnginesPositionInEveryVariant(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for _, variant := range []protocol.Variant{"classic", "misere", "vanishing", "ultimate", "gomoku", "custom"} {
			options := protocol.Options{Variant: variant, First: protocol.X, Opponent: protocol.OpponentLocal}
			if variant == protocol.Custom {
				options.Width, options.Height, options.K = 5, 4, 4
			}
			end := harness.Must(s.NewClient("Ana").Play(harness.Context(s), s.CreateRoom(options), client.PlayOptions{Strategy: func(state protocol.State) int {
				position := harness.Must(client.Position(state))
				harness.Equal(s, position.Board()+position.Turn().String(), state.Board+string(state.Turn))
				return position.Legal()[0]
			}}))
			if _, over := harness.Must(client.Position(end)).Outcome(); !over {
				s.Errorf("the board ended as %s, want a finished game", end.Board)
			}
		}
	}, harness.NoRateLimits)
}

func TestBotsPlayAWholeTournament(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo", "Cy")
		var bots sync.WaitGroup
		for _, bot := range tour.Entrants {
			bots.Go(func() {
				end, err := bot.PlayTournament(harness.Context(s), tour.Code, harness.FirstLegal.Strategy)
				harness.Equal(s, err, nil)
				harness.Equal(s, end.Status, protocol.TournamentFinished)
			})
		}
		tour.Begin()
		bots.Wait()
		for _, m := range tour.Until(harness.TournamentOver).Matches {
			if len(m.Players) == 2 {
				harness.Equal(s, m.Games, 2)
				harness.Equal(s, m.Decided, protocol.DecidedByGames)
			}
		}
	}, harness.NoRateLimits)
}

func TestABotsLastingMistakesAreReportedAndNotRetried(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		code := s.CreateRoom(protocol.Options{Opponent: protocol.OpponentLocal})
		refusal := func(url string, options client.PlayOptions) protocol.Code {
			_, err := client.Client{URL: url, HTTP: s.HTTPClient()}.Play(harness.Context(s), code, options)
			return protocol.CodeOf(err)
		}
		harness.Equal(s, refusal(s.URL[len("http://"):], harness.FirstLegal), protocol.CodeBadRequest)
		harness.Equal(s, refusal(s.URL+"/wrong", harness.FirstLegal), protocol.CodeNotFound)
		harness.Equal(s, refusal(s.URL, client.PlayOptions{}), protocol.CodeBadRequest)

		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		match := tour.Begin().Matches[0]
		s.Join(tour.Entrants[match.Players[1]], *match.Room)
		_, err := tour.Entrants[match.Players[0]].PlayTournament(harness.Context(s), tour.Code, func(protocol.State) int { return 99 })
		harness.Equal(s, protocol.CodeOf(err), protocol.CodeBadCell)
	})
}
