package e2e

import (
	"sync"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

func TestAStateGivesTheEnginesPositionInEveryVariant(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for _, variant := range []protocol.Variant{"classic", "misere", "vanishing", "ultimate", "gomoku", "custom"} {
			options := protocol.Options{Variant: variant, First: protocol.X, Opponent: protocol.OpponentLocal}
			if variant == protocol.Custom {
				options.Width, options.Height, options.K = 5, 4, 4
			}
			end := must(s.person("Ana").Play(patient(s), s.room(options), client.PlayOptions{Strategy: func(state protocol.State) int {
				position := must(client.Position(state))
				equal(s, position.Board()+position.Turn().String(), state.Board+string(state.Turn))
				return position.Legal()[0]
			}}))
			if _, over := must(client.Position(end)).Outcome(); !over {
				s.Errorf("the board ended as %s, want a finished game", end.Board)
			}
		}
	}, noRateLimits)
}

func TestBotsPlayAWholeTournament(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo", "Cy")
		var bots sync.WaitGroup
		for _, bot := range e.entrants {
			bots.Go(func() {
				end, err := bot.PlayTournament(patient(s), e.code, firstLegal.Strategy)
				equal(s, err, nil)
				equal(s, end.Status, protocol.TournamentFinished)
			})
		}
		e.begin()
		bots.Wait()
		for _, m := range e.until(over).Matches {
			if len(m.Players) == 2 {
				equal(s, m.Games, 2)
				equal(s, m.Decided, protocol.DecidedByGames)
			}
		}
	}, noRateLimits)
}

func TestABotsLastingMistakesAreReportedAndNotRetried(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		code := s.room(protocol.Options{Opponent: protocol.OpponentLocal})
		refusal := func(url string, options client.PlayOptions) protocol.Code {
			_, err := client.Client{URL: url, HTTP: s.httpClient()}.Play(patient(s), code, options)
			return protocol.CodeOf(err)
		}
		equal(s, refusal(s.url[len("http://"):], firstLegal), protocol.CodeBadRequest)
		equal(s, refusal(s.url+"/wrong", firstLegal), protocol.CodeNotFound)
		equal(s, refusal(s.url, client.PlayOptions{}), protocol.CodeBadRequest)

		e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		match := e.begin().Matches[0]
		s.join(e.entrants[match.Players[1]], *match.Room)
		_, err := e.entrants[match.Players[0]].PlayTournament(patient(s), e.code, func(protocol.State) int { return 99 })
		equal(s, protocol.CodeOf(err), protocol.CodeBadCell)
	})
}
