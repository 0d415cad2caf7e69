package e2e

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"tttd/internal/party/rehearsal"
	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func rehearse(s harness.Server, format protocol.Format, entrants int, onProgress func(protocol.Tournament)) protocol.Tournament {
	s.Helper()
	t, err := rehearsal.Rehearsal{
		Server: s.NewClient(""), AsPeople: true, Entrants: entrants, Options: protocol.TournamentOptions{Format: format, PauseMS: new(int64(0))},
		OnOpen: func(protocol.TournamentInvite) {}, OnProgress: onProgress,
	}.Run(s.Context())
	s.OK(err)
	return t
}

// checkCounted compares a tournament with its rooms and the ratings, which must each have every
// game once.
func checkCounted(s harness.Server, t protocol.Tournament) {
	s.Helper()
	games, points := 0, 0.0
	for _, m := range t.Matches {
		if m.Room != nil {
			score := harness.Decode[protocol.State](s.Get("/api/v1/rooms/" + *m.Room)).Score
			harness.Equal(s, fmt.Sprint(m.Wins, m.Games), fmt.Sprint([]int{score.O, score.X}, score.O+score.X+score.Draws))
			games += m.Games
		}
	}
	for _, row := range t.Standings {
		points += row.Points
	}
	harness.Equal(s, points, float64(len(t.Matches)))
	rated := 0
	s.Eventually("every game is rated", func() bool {
		rated = 0
		for _, p := range harness.Decode[protocol.Leaderboard](s.Get("/api/v1/leaderboard?limit=100")).Players {
			rated += p.Wins + p.Draws + p.Losses
		}
		return rated >= 2*games
	})
	harness.Equal(s, rated, 2*games)
}

func TestEveryFormatIsRehearsedToItsEnd(t *testing.T) {
	t.Parallel()
	for format, matches := range map[protocol.Format]int{protocol.Knockout: 7, protocol.Swiss: 3 * 3, protocol.RoundRobin: 6 * 5 / 2} {
		harness.OnFakeTime(t, func(s harness.Server) {
			finished := rehearse(s, format, 6, func(protocol.Tournament) {})
			harness.Equal(s, len(finished.Matches), matches)
			checkCounted(s, finished)
		})
	}
}

func TestATournamentSurvivesAKillInEveryRound(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		killedIn := 0
		checkCounted(s, rehearse(s, protocol.RoundRobin, 5, func(now protocol.Tournament) {
			if now.Round > killedIn {
				killedIn = now.Round
				s.Crash()
				s.Start()
			}
		}))
	})
}

func TestAMatchIsASeriesInAHeldRoom(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		m := tour.Begin().Matches[0]
		harness.Equal(s, len(m.Absent), 2)
		harness.Equal(s, len(tour.Join(tour.NewClient("Gatecrasher"), *m.Room).Welcome().Marks), 0)
		opener, other := tour.JoinMatch(m)
		for _, refused := range []protocol.CommandType{protocol.CommandReset, protocol.CommandStand, protocol.CommandFreeSeat, protocol.CommandClaimWin} {
			harness.Equal(s, protocol.CodeOf(opener.Do(harness.Context(s), protocol.Command{Type: refused})), protocol.CodeForbidden)
		}
		for game := 1; game <= 4; game++ {
			harness.Equal(s, tour.Wait(opener, harness.InGame(game)).Clock != nil, game > 2)
			tour.Play(opener, other, 0, 1, 2, 4, 3, 5, 7, 6, 8)
			opener, other = other, opener
		}
		final := tour.Until(harness.TournamentOver)
		harness.Equal(s, *final.Matches[0].Winner, final.Standings[0].Player)
		checkCounted(tour.Server, final)
	})
}

func TestTheOrganisersPowers(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "ana", "Cy", "Di")
		stranger := tour.NewClient("Stranger")
		harness.Equal(s, tour.OutcomeAs(stranger.Token, "POST", tour.Path+"/start", ""), "403 forbidden")
		harness.Equal(s, tour.Request("POST", tour.Path+"/start", "").Outcome(), "401 bad_token")
		round := tour.Begin().Matches
		moved := "/players/" + round[0].Players[0]
		for _, request := range [][3]string{
			{"POST", "/pause"}, {"POST", "/matches/1/settle"}, {"POST", moved + "/transfer"}, {"PATCH", moved, `{"name":"x"}`}, {"DELETE", moved}, {"DELETE", ""},
		} {
			harness.Equal(s, tour.OutcomeAs(tour.Entrants[round[0].Players[1]].Token, request[0], tour.Path+request[1], request[2]), "403 forbidden")
		}

		lost, other := tour.JoinMatch(round[0])
		tour.Play(lost, other, 4, 0)
		transfer := harness.Decode[protocol.Transfer](tour.Request("POST", tour.Path+moved+"/transfer", "", "Authorization", "Bearer "+tour.Organiser.Token))
		phone, claim := tour.NewClient(""), `{"transfer_code":"`+strings.ToLower(transfer.TransferCode)+`"}`
		harness.Equal(s, tour.OutcomeAs(phone.Token, "POST", tour.Path+"/players", claim), "200")
		harness.Equal(s, tour.OutcomeAs(stranger.Token, "POST", tour.Path+"/players", claim), "404 not_found")
		moved = "/players/" + harness.Must(protocol.PlayerID(phone.Token))
		tour.Manage("PATCH", moved, `{"name":"=SUM(1) 李"}`)
		found := tour.Join(phone, *round[0].Room)
		tour.Wait(found, func(s protocol.State) bool { return s.Seats.O.Name == "=SUM(1) 李" })
		tour.Play(found, other, 8)

		harness.Must(stranger.Enter(harness.Context(s), tour.Code))
		tour.Manage("POST", "/matches/1/settle", "")
		harness.Equal(s, tour.Wait(other, harness.GameOver).Result.Reason, protocol.ReasonSettled)
		harness.Equal(s, tour.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/matches/1/settle", ""), "409 conflict")
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[round[1].Players[0]].Token, "DELETE", tour.Path+"/players/"+round[1].Players[0], ""), "200")
		second := tour.Until(func(t protocol.Tournament) bool { return t.Round == 2 })
		harness.Equal(s, len(second.Matches), 4)

		tour.Manage("DELETE", "/players/"+round[1].Players[0], "")
		harness.Equal(s, tour.OutcomeAs(tour.Entrants[round[1].Players[0]].Token, "POST", tour.Path+"/players", ""), "403 forbidden")

		export := tour.Get(tour.Path + "/standings.csv").Body
		rows := harness.Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(export, "\uFEFF"))).ReadAll())
		harness.Equal(s, len(rows), 6)
		harness.Matches(s, export, "^\uFEFF")
		harness.Contains(s, export, ",'=SUM(1) 李,0.5,")

		harness.Equal(s, tour.OutcomeAs(tour.Organiser.Token, "DELETE", tour.Path, ""), "204")
		harness.Equal(s, tour.Get(tour.Path).Outcome(), "404 not_found")
		harness.Equal(s, tour.Get("/api/v1/rooms/"+*second.Matches[3].Room).Outcome(), "404 room_not_found")
	})
}

func TestBadTournamentsAreRefused(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana")
		for _, body := range []string{
			`{"format":"ladder"}`, `{"rounds":3}`, `{"pause_ms":-1}`, `{"options":{"opponent":"bot"}}`, `{"options":{"size":3}}`, `{"duration_ms":5000}`,
			`{"format":"arena","duration_ms":999}`, `{"format":"swiss","bronze":true}`, `{"tie_break":"custom"}`, `{"seeding":"height"}`,
			`{"games_per_match":3}`, `{"games_per_match":102}`, `{"games_per_match":-2}`, `{"format":"arena","games_per_match":2}`,
		} {
			harness.Equal(s, tour.OutcomeAs(tour.Organiser.Token, "POST", "/api/v1/tournaments", body), "400 bad_options")
		}
		harness.Equal(s, tour.OutcomeAs(tour.Organiser.Token, "POST", tour.Path+"/start", ""), "409 conflict")
		for range protocol.MaxEntrants - 1 {
			harness.Must(tour.NewClient("").Enter(harness.Context(s), tour.Code))
		}
		harness.Equal(s, tour.OutcomeAs(protocol.NewToken(), "POST", tour.Path+"/players", ""), "409 full")
	})
}

func TestProgramsPlayAnArena(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		finished, err := rehearsal.Rehearsal{
			Server: d.NewClient(""), AsPeople: true, Entrants: 7, OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
			Options: protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 8000, PauseMS: new(int64(1000))},
		}.Run(d.Context())
		d.OK(err)
		results := 0
		for _, row := range finished.Standings {
			results += row.Wins + row.Draws + row.Losses
			if row.Points < float64(2*row.Wins+row.Draws) {
				d.Errorf("got %+v, want at least 2 points a win and 1 a draw", row)
			}
		}
		harness.Equal(d, results, 2*len(finished.Matches))
		harness.Equal(d, *finished.Champion, finished.Standings[0].Player)
	})
}
