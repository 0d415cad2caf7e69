package e2e

import (
	"fmt"
	"strings"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestMovesAreTakenByName(t *testing.T) {
	harness.OnFakeTime(t, func(s harness.Server) {
		for _, moves := range []string{`"h8 i9"`, `"H8,I9"`, `"h8i9"`, `" ｈ８；i9\n"`, `[112,128]`} {
			code := harness.Decode[protocol.Invite](s.Request("POST", "/api/v1/rooms", `{"variant":"gomoku","moves":`+moves+`}`)).Room
			harness.Equal(s, fmt.Sprint(harness.Decode[protocol.State](s.Get("/api/v1/rooms/"+code)).Moves), "[112 128]")
		}
		for body, want := range map[string]string{
			`{"moves":"a1 a1"}`: "move 2, a1: the cell is taken", `{"moves":"d1"}`: "off the board", `{"moves":"a1 b1 a2 b2 a3"}`: "leave a game",
			`{"moves":4}`: "a list of cells", `{"moves":"a1","rated":true}`: "rated", `{"moves":"a1","opening":"balanced"}`: "cannot both",
		} {
			refusal := s.Request("POST", "/api/v1/rooms", body)
			harness.Equal(s, refusal.Outcome(), "400 bad_options")
			harness.Contains(s, refusal.Body, want)
		}
	}, harness.NoRateLimits)
}

func TestATournamentsOpenings(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		startsOf := func(openings protocol.Openings) (starts []string) {
			tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 4, PauseMS: new(int64(0)), Openings: openings})
			tour.Manage("POST", "/bots", `{"level":"1"}`)
			tour.Manage("POST", "/bots", `{"level":"8"}`)
			tour.Begin()
			tour.Until(harness.TournamentOver)
			for line := range strings.Lines(d.Get("/api/v1/tournaments/" + tour.Code + "/games.ndjson").Body) {
				game := harness.Decode[protocol.Game](harness.Response{Body: line})
				starts = append(starts, fmt.Sprint(game.First, game.Moves[:game.StartPly]))
			}
			return starts
		}
		own := protocol.Openings{List: []protocol.Moves{{Names: "b2"}, {Cells: []int{0, 4}}, {Names: "c3"}}}
		harness.Equal(d, fmt.Sprint(startsOf(own)), "[O[4] X[4] O[0 4] X[0 4]]")
		harness.Equal(d, fmt.Sprint(startsOf(protocol.Openings{Kind: protocol.OpeningNone})), "[O[] X[] O[] X[]]")
		drawn := startsOf(protocol.Openings{})
		harness.Equal(d, [3]bool{drawn[0][1:] == drawn[1][1:], drawn[2][1:] == drawn[3][1:], drawn[0] == drawn[2]}, [3]bool{true, true, false})

		odd := d.CreateTournament(protocol.TournamentOptions{Openings: own}, "Ana")
		odd.Manage("POST", "/bots", `{"level":"1"}`)
		code := *odd.Begin().Matches[0].Room
		for _, ana := range odd.Entrants {
			d.Wait(d.Join(ana, code), func(s protocol.State) bool { return s.Turn != "" })
		}

		people := d.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		harness.Equal(d, harness.Decode[protocol.State](d.Get("/api/v1/rooms/"+*people.Begin().Matches[0].Room)).StartPly, 0)
		harness.Contains(d, d.API(d.NewClient("Cy").Token, "POST", "tournaments", `{"openings":["a1","a1 z9"]}`).Body, "number 2 of")
	})
}

func TestAnotherMoveIsJudgedOnceTheGameIsOver(t *testing.T) {
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{}))
		s.Play(ana, bo, 4, 1)
		attempt := func(query string) harness.Response {
			return s.Get("/api/v1/games/" + ana.State().GameID + "/attempt?" + query)
		}
		harness.Equal(s, attempt("ply=1&cell=8").Outcome(), "409 conflict")
		s.Do(bo, protocol.CommandResign)
		harness.Equal(s, harness.Decode[protocol.MoveAnalysis](attempt("ply=1&cell=8")).Verdict, protocol.VerdictBest)
		harness.Equal(s, harness.Decode[protocol.MoveAnalysis](attempt("ply=1&cell=7")).Verdict, protocol.VerdictBlunder)
		harness.Contains(s, attempt("ply=1&cell=4").Outcome(), "illegal_move")
		harness.Equal(s, attempt("ply=3&cell=0").Outcome(), "400 bad_request")
	})
}

func TestARoomHoldsOneOpeningOfItsTournamentAndGoesWithItUnlessSomebodyMoved(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		var list []protocol.Moves
		for cell := range 200 {
			list = append(list, protocol.Moves{Cells: []int{cell, 224}})
		}
		tour := d.CreateTournament(protocol.TournamentOptions{
			Format: protocol.RoundRobin, GamesPerMatch: 100, Options: protocol.Options{Variant: protocol.Gomoku}, Openings: protocol.Openings{List: list},
		}, "Ana", "Bo", "Cy", "Di")
		played := tour.Begin().Matches[0]
		harness.Equal(d, strings.Count(harness.DumpRows(d.DB, `SELECT json_extract(record, '$.openings') FROM rooms`), "224"), 2)

		opener, other := tour.JoinMatch(played)
		tour.Play(opener, other, 100)
		d.MustAPI(tour.Organiser.Token, "DELETE", "tournaments/"+tour.Code, "")
		harness.Equal(d, harness.DumpRows(d.DB, `SELECT code FROM rooms`), *played.Room+" ")
	})
}
