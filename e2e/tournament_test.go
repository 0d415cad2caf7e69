package e2e

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/protocol"
)

// An event is a tournament under test.
type event struct {
	site
	code, path string
	organiser  client.Client
	entrants   map[string]client.Client
}

func (s site) organise(options protocol.TournamentOptions, names ...string) event {
	s.Helper()
	options.PauseMS = new(int64(0))
	e := event{site: s, organiser: s.person("Organiser"), entrants: map[string]client.Client{}}
	e.code = must(e.organiser.CreateTournament(patient(s), options)).Tournament
	e.path = "/api/v1/tournaments/" + e.code
	for _, name := range names {
		who := s.person(name)
		e.entrants[must(who.Enter(patient(s), e.code))] = who
	}
	return e
}

func (s site) as(token, method, path, body string) string {
	s.Helper()
	return s.request(method, path, body, "Authorization", "Bearer "+token).outcome()
}

func (e event) manage(method, path, body string) {
	e.Helper()
	equal(e, e.as(e.organiser.Token, method, e.path+path, body), "200")
}

func (e event) begin() protocol.Tournament {
	return must(e.organiser.StartTournament(patient(e), e.code))
}

func (e event) until(holds func(protocol.Tournament) bool) (t protocol.Tournament) {
	e.Helper()
	e.eventually("the tournament moves on", func() bool {
		t = decode[protocol.Tournament](e.get(e.path))
		return holds(t)
	})
	return t
}

func (e event) attend(m protocol.Match) (opener, other *client.Conn) {
	e.Helper()
	return e.join(e.entrants[m.Players[0]], *m.Room), e.join(e.entrants[m.Players[1]], *m.Room)
}

func over(t protocol.Tournament) bool { return t.Status == protocol.TournamentFinished }

func inGame(n int) func(protocol.State) bool {
	return func(s protocol.State) bool { return s.Game == n }
}

func rehearse(s site, format protocol.Format, entrants int, onProgress func(protocol.Tournament)) protocol.Tournament {
	s.Helper()
	t, err := rehearsal.Rehearsal{
		Server: s.at(client.Client{}), Entrants: entrants, Options: protocol.TournamentOptions{Format: format, PauseMS: new(int64(0))},
		OnOpen: func(protocol.TournamentInvite) {}, OnProgress: onProgress,
	}.Run(s.Context())
	s.ok(err)
	return t
}

// checkCounted compares a tournament with its rooms and the ratings, which must each have every game once.
func checkCounted(s site, t protocol.Tournament) {
	s.Helper()
	games, points := 0, 0.0
	for _, m := range t.Matches {
		if m.Room != nil {
			score := decode[protocol.State](s.get("/api/v1/rooms/" + *m.Room)).Score
			equal(s, fmt.Sprint(m.Wins, m.Games), fmt.Sprint([]int{score.O, score.X}, score.O+score.X+score.Draws))
			games += m.Games
		}
	}
	for _, row := range t.Standings {
		points += row.Points
	}
	equal(s, points, float64(len(t.Matches)))
	rated := 0
	s.eventually("every game is rated", func() bool {
		rated = 0
		for _, p := range decode[protocol.Leaderboard](s.get("/api/v1/leaderboard?limit=100")).Players {
			rated += p.Wins + p.Draws + p.Losses
		}
		return rated >= 2*games
	})
	equal(s, rated, 2*games)
}

func TestEveryFormatIsRehearsedToItsEnd(t *testing.T) {
	t.Parallel()
	for format, matches := range map[protocol.Format]int{protocol.Knockout: 7, protocol.Swiss: 3 * 3, protocol.RoundRobin: 6 * 5 / 2} {
		onBed(t, func(s site) {
			finished := rehearse(s, format, 6, func(protocol.Tournament) {})
			equal(s, len(finished.Matches), matches)
			checkCounted(s, finished)
		})
	}
}

func TestATournamentSurvivesAKillInEveryRound(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		killedIn := 0
		checkCounted(s, rehearse(s, protocol.RoundRobin, 5, func(now protocol.Tournament) {
			if now.Round > killedIn {
				killedIn = now.Round
				s.crash()
				s.startServer()
			}
		}))
	})
}

func TestAMatchIsASeriesInAHeldRoom(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		m := e.begin().Matches[0]
		equal(s, len(m.Absent), 2)
		equal(s, len(e.join(e.person("Gatecrasher"), *m.Room).Welcome().Marks), 0)
		opener, other := e.attend(m)
		for _, refused := range []protocol.CommandType{protocol.CommandReset, protocol.CommandStand, protocol.CommandFreeSeat, protocol.CommandClaimWin} {
			equal(s, protocol.CodeOf(opener.Do(patient(s), protocol.Command{Type: refused})), protocol.CodeForbidden)
		}
		for game := 1; game <= 4; game++ {
			equal(s, e.wait(opener, inGame(game)).Clock != nil, game > 2)
			e.play(opener, other, 0, 1, 2, 4, 3, 5, 7, 6, 8)
			opener, other = other, opener
		}
		final := e.until(over)
		equal(s, *final.Matches[0].Winner, final.Standings[0].Player)
		checkCounted(e.site, final)
	})
}

func TestTheOrganisersPowers(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "ana", "Cy", "Di")
		stranger := e.person("Stranger")
		equal(s, e.as(stranger.Token, "POST", e.path+"/start", ""), "403 forbidden")
		equal(s, e.request("POST", e.path+"/start", "").outcome(), "401 bad_token")
		round := e.begin().Matches
		moved := "/players/" + round[0].Players[0]
		for _, request := range [][3]string{
			{"POST", "/pause"}, {"POST", "/matches/1/settle"}, {"POST", moved + "/transfer"}, {"PATCH", moved, `{"name":"x"}`}, {"DELETE", moved}, {"DELETE", ""},
		} {
			equal(s, e.as(e.entrants[round[0].Players[1]].Token, request[0], e.path+request[1], request[2]), "403 forbidden")
		}

		lost, other := e.attend(round[0])
		e.play(lost, other, 4, 0)
		transfer := decode[protocol.Transfer](e.request("POST", e.path+moved+"/transfer", "", "Authorization", "Bearer "+e.organiser.Token))
		phone, claim := e.person(""), `{"transfer_code":"`+strings.ToLower(transfer.TransferCode)+`"}`
		equal(s, e.as(phone.Token, "POST", e.path+"/players", claim), "200")
		equal(s, e.as(stranger.Token, "POST", e.path+"/players", claim), "404 not_found")
		moved = "/players/" + must(protocol.PlayerID(phone.Token))
		e.manage("PATCH", moved, `{"name":"=SUM(1) 李"}`)
		found := e.join(phone, *round[0].Room)
		e.wait(found, func(s protocol.State) bool { return s.Seats.O.Name == "=SUM(1) 李" })
		e.play(found, other, 8)

		must(stranger.Enter(patient(s), e.code))
		e.manage("POST", "/matches/1/settle", "")
		equal(s, e.wait(other, finished).Result.Reason, protocol.ReasonSettled)
		equal(s, e.as(e.organiser.Token, "POST", e.path+"/matches/1/settle", ""), "409 conflict")
		equal(s, e.as(e.entrants[round[1].Players[0]].Token, "DELETE", e.path+"/players/"+round[1].Players[0], ""), "200")
		second := e.until(func(t protocol.Tournament) bool { return t.Round == 2 })
		equal(s, len(second.Matches), 4)

		e.manage("DELETE", "/players/"+round[1].Players[0], "")
		equal(s, e.as(e.entrants[round[1].Players[0]].Token, "POST", e.path+"/players", ""), "403 forbidden")

		export := e.get(e.path + "/standings.csv").body
		rows := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(export, "\uFEFF"))).ReadAll())
		equal(s, len(rows), 6)
		matches(s, export, "^\uFEFF")
		contains(s, export, ",'=SUM(1) 李,0.5,")

		equal(s, e.as(e.organiser.Token, "DELETE", e.path, ""), "204")
		equal(s, e.get(e.path).outcome(), "404 not_found")
		equal(s, e.get("/api/v1/rooms/"+*second.Matches[3].Room).outcome(), "404 room_not_found")
	})
}

func TestBadTournamentsAreRefused(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana")
		for _, body := range []string{
			`{"format":"ladder"}`, `{"rounds":3}`, `{"pause_ms":-1}`, `{"options":{"opponent":"bot"}}`, `{"options":{"size":3}}`, `{"duration_ms":5000}`,
			`{"format":"arena","duration_ms":999}`, `{"format":"swiss","bronze":true}`, `{"tie_break":"custom"}`, `{"seeding":"height"}`,
			`{"games_per_match":3}`, `{"games_per_match":102}`, `{"games_per_match":-2}`, `{"format":"arena","games_per_match":2}`,
		} {
			equal(s, e.as(e.organiser.Token, "POST", "/api/v1/tournaments", body), "400 bad_options")
		}
		equal(s, e.as(e.organiser.Token, "POST", e.path+"/start", ""), "409 conflict")
		for range protocol.MaxEntrants - 1 {
			must(e.person("").Enter(patient(s), e.code))
		}
		equal(s, e.as(protocol.NewToken(), "POST", e.path+"/players", ""), "409 full")
	})
}
