package e2e

import (
	"fmt"
	"strings"
	"testing"

	"tttd/protocol"
)

func TestMovesAreTakenByName(t *testing.T) {
	onBed(t, func(s site) {
		for _, moves := range []string{`"h8 i9"`, `"H8,I9"`, `"h8i9"`, `" ｈ８；i9\n"`, `[112,128]`} {
			code := decode[protocol.Invite](s.request("POST", "/api/v1/rooms", `{"variant":"gomoku","moves":`+moves+`}`)).Room
			equal(s, fmt.Sprint(decode[protocol.State](s.get("/api/v1/rooms/"+code)).Moves), "[112 128]")
		}
		for body, want := range map[string]string{
			`{"moves":"a1 a1"}`: "move 2, a1: the cell is taken", `{"moves":"d1"}`: "off the board", `{"moves":"a1 b1 a2 b2 a3"}`: "leave a game",
			`{"moves":4}`: "a list of cells", `{"moves":"a1","rated":true}`: "rated", `{"moves":"a1","opening":"balanced"}`: "cannot both",
		} {
			refusal := s.request("POST", "/api/v1/rooms", body)
			equal(s, refusal.outcome(), "400 bad_options")
			contains(s, refusal.body, want)
		}
	}, noRateLimits)
}

func TestATournamentsOpenings(t *testing.T) {
	inWorld(t, func(w world) {
		startsOf := func(openings protocol.Openings) (starts []string) {
			e := w.organise(protocol.TournamentOptions{Format: protocol.RoundRobin, GamesPerMatch: 4, PauseMS: new(int64(0)), Openings: openings})
			e.manage("POST", "/bots", `{"level":"1"}`)
			e.manage("POST", "/bots", `{"level":"8"}`)
			e.begin()
			e.until(over)
			for line := range strings.Lines(w.get("/api/v1/tournaments/" + e.code + "/games.ndjson").body) {
				game := decode[protocol.Game](answer{body: line})
				starts = append(starts, fmt.Sprint(game.First, game.Moves[:game.StartPly]))
			}
			return starts
		}
		own := protocol.Openings{List: []protocol.Moves{{Names: "b2"}, {Cells: []int{0, 4}}, {Names: "c3"}}}
		equal(w, fmt.Sprint(startsOf(own)), "[O[4] X[4] O[0 4] X[0 4]]")
		equal(w, fmt.Sprint(startsOf(protocol.Openings{Kind: protocol.OpeningNone})), "[O[] X[] O[] X[]]")
		drawn := startsOf(protocol.Openings{})
		equal(w, [3]bool{drawn[0][1:] == drawn[1][1:], drawn[2][1:] == drawn[3][1:], drawn[0] == drawn[2]}, [3]bool{true, true, false})

		odd := w.organise(protocol.TournamentOptions{Openings: own}, "Ana")
		odd.manage("POST", "/bots", `{"level":"1"}`)
		code := *odd.begin().Matches[0].Room
		for _, ana := range odd.entrants {
			w.wait(w.join(ana, code), func(s protocol.State) bool { return s.Turn != "" })
		}

		people := w.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		equal(w, decode[protocol.State](w.get("/api/v1/rooms/"+*people.begin().Matches[0].Room)).StartPly, 0)
		contains(w, w.ask(w.person("Cy").Token, "POST", "tournaments", `{"openings":["a1","a1 z9"]}`).body, "number 2 of")
	})
}

func TestAnotherMoveIsJudgedOnceTheGameIsOver(t *testing.T) {
	onBed(t, func(s site) {
		ana, bo := s.pair(s.room(protocol.Options{}))
		s.play(ana, bo, 4, 1)
		attempt := func(query string) answer { return s.get("/api/v1/games/" + ana.State().GameID + "/attempt?" + query) }
		equal(s, attempt("ply=1&cell=8").outcome(), "409 conflict")
		s.do(bo, protocol.CommandResign)
		equal(s, decode[protocol.MoveAnalysis](attempt("ply=1&cell=8")).Verdict, protocol.VerdictBest)
		equal(s, decode[protocol.MoveAnalysis](attempt("ply=1&cell=7")).Verdict, protocol.VerdictBlunder)
		contains(s, attempt("ply=1&cell=4").outcome(), "illegal_move")
		equal(s, attempt("ply=3&cell=0").outcome(), "400 bad_request")
	})
}

func TestARoomHoldsOneOpeningOfItsTournamentAndGoesWithItUnlessSomebodyMoved(t *testing.T) {
	inWorld(t, func(w world) {
		var list []protocol.Moves
		for cell := range 200 {
			list = append(list, protocol.Moves{Cells: []int{cell, 224}})
		}
		e := w.organise(protocol.TournamentOptions{
			Format: protocol.RoundRobin, GamesPerMatch: 100, Options: protocol.Options{Variant: protocol.Gomoku}, Openings: protocol.Openings{List: list},
		}, "Ana", "Bo", "Cy", "Di")
		played := e.begin().Matches[0]
		equal(w, strings.Count(dump(must(w.db.Query(`SELECT json_extract(record, '$.openings') FROM rooms`))), "224"), 2)

		opener, other := e.attend(played)
		e.play(opener, other, 100)
		w.succeed(e.organiser.Token, "DELETE", "tournaments/"+e.code, "")
		equal(w, dump(must(w.db.Query(`SELECT code FROM rooms`))), *played.Room+" ")
	})
}
