package e2e

import (
	"sync"
	"testing"

	"tttd/client"
	"tttd/protocol"
)

func TestAStateGivesTheEnginesPositionInEveryVariant(t *testing.T) {
	s := startApp(t, noRateLimits)
	for _, variant := range []protocol.Variant{"classic", "misere", "vanishing", "ultimate", "gomoku", "custom"} {
		options := protocol.Options{Variant: variant, First: protocol.X, Opponent: protocol.OpponentLocal}
		if variant == protocol.Custom {
			options.Width, options.Height, options.K = 5, 4, 4
		}
		end := must(s.person("Ana").Play(patient(t), s.room(options), client.PlayOptions{Strategy: func(state protocol.State) int {
			position := must(client.Position(state))
			equal(t, position.Board()+position.Turn().String(), state.Board+string(state.Turn))
			return position.Legal()[0]
		}}))
		if _, over := must(client.Position(end)).Outcome(); !over {
			t.Errorf("the board ended as %s, want a finished game", end.Board)
		}
	}
}

func TestBotsPlayAWholeTournament(t *testing.T) {
	e := startApp(t, noRateLimits).organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo", "Cy")
	var bots sync.WaitGroup
	for _, bot := range e.entrants {
		bots.Go(func() {
			end, err := bot.PlayTournament(patient(t), e.code, firstLegal.Strategy)
			equal(t, err, nil)
			equal(t, end.Status, protocol.TournamentFinished)
		})
	}
	e.begin()
	bots.Wait()
	for _, m := range e.until(over).Matches {
		if len(m.Players) == 2 {
			equal(t, m.Games, 2)
			equal(t, m.Decided, protocol.DecidedByGames)
		}
	}
}

func TestABotsLastingMistakesAreReportedAndNotRetried(t *testing.T) {
	s := startApp(t)
	code := s.room(protocol.Options{Opponent: protocol.OpponentLocal})
	refusal := func(url string, options client.PlayOptions) protocol.Code {
		_, err := client.Client{URL: url}.Play(patient(t), code, options)
		return protocol.CodeOf(err)
	}
	equal(t, refusal(s.url[len("http://"):], firstLegal), protocol.CodeBadRequest)
	equal(t, refusal(s.url+"/wrong", firstLegal), protocol.CodeNotFound)
	equal(t, refusal(s.url, client.PlayOptions{}), protocol.CodeBadRequest)

	e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
	match := e.begin().Matches[0]
	s.join(e.entrants[match.Players[1]], *match.Room)
	_, err := e.entrants[match.Players[0]].PlayTournament(patient(t), e.code, func(protocol.State) int { return 99 })
	equal(t, protocol.CodeOf(err), protocol.CodeBadCell)
}
