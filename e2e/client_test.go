package e2e

import (
	"sync"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

func TestAStateGivesTheEnginesPositionInEveryVariant(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		for _, variant := range []protocol.Variant{"classic", "misere", "vanishing", "ultimate", "gomoku", "custom"} {
			options := protocol.Options{Variant: variant, First: protocol.X, Opponent: protocol.OpponentLocal}
			if variant == protocol.Custom {
				options.Width, options.Height, options.K = 5, 4, 4
			}
			end := Must(s.NewClient("Ana").Play(Context(s), s.CreateRoom(options), client.PlayOptions{Strategy: func(state protocol.State) int {
				position := Must(client.Position(state))
				Equal(s, position.Board()+position.Turn().String(), state.Board+string(state.Turn))
				return position.Legal()[0]
			}}))
			if _, over := Must(client.Position(end)).Outcome(); !over {
				s.Errorf("the board ended as %s, want a finished game", end.Board)
			}
		}
	}, NoRateLimits)
}

func TestBotsPlayAWholeTournament(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo", "Cy")
		var bots sync.WaitGroup
		for _, bot := range tour.Entrants {
			bots.Go(func() {
				end, err := bot.PlayTournament(Context(s), tour.Code, FirstLegal.Strategy)
				Equal(s, err, nil)
				Equal(s, end.Status, protocol.TournamentFinished)
			})
		}
		tour.Begin()
		bots.Wait()
		for _, m := range tour.Until(TournamentOver).Matches {
			if len(m.Players) == 2 {
				Equal(s, m.Games, 2)
				Equal(s, m.Decided, protocol.DecidedByGames)
			}
		}
	}, NoRateLimits)
}

func TestABotsLastingMistakesAreReportedAndNotRetried(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		code := s.CreateRoom(protocol.Options{Opponent: protocol.OpponentLocal})
		refusal := func(url string, options client.PlayOptions) protocol.Code {
			_, err := client.Client{URL: url, HTTP: s.HTTPClient()}.Play(Context(s), code, options)
			return protocol.CodeOf(err)
		}
		Equal(s, refusal(s.URL[len("http://"):], FirstLegal), protocol.CodeBadRequest)
		Equal(s, refusal(s.URL+"/wrong", FirstLegal), protocol.CodeNotFound)
		Equal(s, refusal(s.URL, client.PlayOptions{}), protocol.CodeBadRequest)

		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		match := tour.Begin().Matches[0]
		s.Join(tour.Entrants[match.Players[1]], *match.Room)
		_, err := tour.Entrants[match.Players[0]].PlayTournament(Context(s), tour.Code, func(protocol.State) int { return 99 })
		Equal(s, protocol.CodeOf(err), protocol.CodeBadCell)
	})
}
