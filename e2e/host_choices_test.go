package e2e

import (
	"fmt"
	"strings"
	"testing"

	"tttd/client"
	"tttd/internal/party/rehearsal"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

func (e event) settleAll() protocol.Tournament {
	e.Helper()
	return e.until(func(t protocol.Tournament) bool {
		for _, m := range unfinished(t) {
			e.manage("POST", fmt.Sprintf("/matches/%d/settle", m.Match), `{"winner":"`+m.Players[0]+`"}`)
		}
		return over(t)
	})
}

func (s site) listed(query string) (codes []string, next string) {
	page := decode[protocol.TournamentList](s.get("/api/v1/tournaments?" + query))
	for _, t := range page.Tournaments {
		codes = append(codes, t.Tournament)
	}
	return codes, page.Next
}

func TestProgramsPlayAnArena(t *testing.T) {
	inWorld(t, func(w world) {
		finished, err := rehearsal.Rehearsal{
			Server: w.at(client.Client{}), Entrants: 7, OnOpen: func(protocol.TournamentInvite) {}, OnProgress: func(protocol.Tournament) {},
			Options: protocol.TournamentOptions{Format: protocol.Arena, DurationMS: 8000, PauseMS: new(int64(1000))},
		}.Run(w.Context())
		w.ok(err)
		results := 0
		for _, row := range finished.Standings {
			results += row.Wins + row.Draws + row.Losses
			if row.Points < float64(2*row.Wins+row.Draws) {
				w.Errorf("got %+v, want at least 2 points a win and 1 a draw", row)
			}
		}
		equal(w, results, 2*len(finished.Matches))
		equal(w, *finished.Champion, finished.Standings[0].Player)
	})
}

func TestAPlayOffIsSeededByTheStandingsAndBothArePast(t *testing.T) {
	inWorld(t, func(w world) {
		e := w.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo", "Cy", "Di", "Ed")
		equal(w, w.as(e.organiser.Token, "POST", e.path+"/play-off", ""), "409 conflict")
		e.begin()
		seeds := e.settleAll().Standings
		equal(w, w.as(protocol.NewToken(), "POST", e.path+"/play-off", ""), "403 forbidden")
		equal(w, w.as(e.organiser.Token, "POST", e.path+"/play-off", `{"entrants":1}`), "400 bad_options")

		start := func() event {
			playOff := e
			made := w.other.succeed(e.organiser.Token, "POST", "tournaments/"+e.code+"/play-off", `{"bronze":true,"tie_break":"vanishing"}`)
			playOff.code = decode[protocol.TournamentInvite](made).Tournament
			playOff.path = "/api/v1/tournaments/" + playOff.code
			return playOff
		}
		deleted := start()
		equal(w, start().code, deleted.code)
		equal(w, w.as(e.organiser.Token, "DELETE", deleted.path, ""), "204")
		equal(w, e.until(over).PlayOff, "")

		playOff := start()
		semi := decode[protocol.Tournament](w.get(playOff.path)).Matches[0]
		equal(w, fmt.Sprint(semi.Players), fmt.Sprint([]string{seeds[0].Player, seeds[3].Player}))
		opener, other := playOff.attend(semi)
		for game := 1; game <= 2; game++ {
			w.wait(opener, func(s protocol.State) bool { return s.Game == game && s.Status == protocol.StatusPlaying })
			w.do([]*client.Conn{opener, other}[game-1], protocol.CommandResign)
		}
		equal(w, w.wait(opener, inGame(3)).Variant, protocol.Vanishing)
		podium := playOff.settleAll().Podium
		for place, seed := range []int{0, 1, 3} {
			equal(w, podium[place], protocol.Player{Player: seeds[seed].Player, Name: seeds[seed].Name, Appearance: seeds[seed].Appearance})
		}

		newest, next := w.other.listed("status=finished&limit=1")
		older, next := w.other.listed("status=finished&limit=1&after=" + next)
		equal(w, fmt.Sprint(newest, older, next), fmt.Sprint([]string{playOff.code}, []string{e.code}, ""))
	})
}

func TestTheHostChoosesTheWallAndWhatGuestsMayList(t *testing.T) {
	inWorld(t, func(w world) {
		projector := w.other.page("wall", "", "")
		shows := func(code string) {
			followScreen(projector, func(f wall.Projection) bool {
				return f.Tournament == nil && code == "" || f.Tournament != nil && f.Tournament.Tournament == code
			})
		}
		guests, unlisted := w.organise(protocol.TournamentOptions{}, "Ana"), w.organise(protocol.TournamentOptions{Listed: new(false)}, "Bo", "Cy")
		shows(guests.code)
		open, _ := w.other.listed("status=open")
		equal(w, strings.Join(open, " "), guests.code)

		equal(w, w.as(hostToken, "PATCH", "/api/v1/host", `{"wall":"BBBBBB"}`), "404 not_found")
		w.succeed(hostToken, "PATCH", "host", `{"wall":"`+strings.ToLower(unlisted.code)+`"}`)
		shows(unlisted.code)
		equal(w, w.as(hostToken, "DELETE", unlisted.path, ""), "204")
		equal(w, decode[protocol.HostView](w.succeed(hostToken, "GET", "host", "")).Wall, "")
		w.succeed(hostToken, "PATCH", "host", `{"wall":"","guests_list_tournaments":false}`)
		shows("")
		equal(w, len(decode[protocol.Lobby](w.other.get("/api/v1/lobby")).Tournaments), 0)
		shows(decode[protocol.TournamentInvite](w.succeed(hostToken, "POST", "tournaments", "")).Tournament)
	})
}

func TestGeneratedNamesHideEveryChosenOneUntilTheyAreSwitchedOff(t *testing.T) {
	everywhere(t, func(w world) {
		rude := w.person("Rudolf")
		paths, _ := w.leaveTraces(rude, w.person("Bo"))
		shownIn := len(w.other.answersWith("Rudolf", paths))

		w.succeed(hostToken, "PATCH", "host", `{"generated_names":true}`)
		w.eventually("no answer has the name", func() bool { return len(w.other.answersWith("Rudolf", paths)) == 0 })
		equal(w, w.as(rude.Token, "PATCH", "/api/v1/me", `{"name":"Ruder"}`), "403 forbidden")
		newcomer := w.join(w.person("Rudi"), w.room(protocol.Options{}))
		equal(w, newcomer.State().Seats.O.Name, protocol.FriendlyName(newcomer.Welcome().Player))

		w.succeed(hostToken, "PATCH", "host", `{"generated_names":false}`)
		w.eventually("the name is back", func() bool { return len(w.other.answersWith("Rudolf", paths)) == shownIn })
	})
}

func TestProvisionalRatingsRankLowerAndRatingsSeedADraw(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo, cy, di := w.person("Ana"), w.person("Bo"), w.person("Cy"), w.person("Di")
		for range 6 {
			w.ratedWin(bo, ana, protocol.Classic)
			w.ratedWin(ana, bo, protocol.Classic)
		}
		w.ratedWin(cy, di, protocol.Classic)
		w.ratedWin(di, cy, protocol.Vanishing)
		board := func(query string) (rows string) {
			for _, p := range decode[protocol.Leaderboard](w.other.get("/api/v1/leaderboard?" + query)).Players {
				rows += fmt.Sprintf("%s %d %v, ", p.Name, p.Wins, p.Provisional)
			}
			return rows
		}
		equal(w, board("variant=classic"), "Ana 6 false, Bo 6 false, Cy 1 true, Di 0 true, ")
		equal(w, board("hours=12&limit=3"), "Ana 6 false, Bo 6 false, Cy 1 true, ")
		equal(w, w.get("/api/v1/leaderboard?hours=169").outcome(), "400 bad_request")

		e := w.organise(protocol.TournamentOptions{Seeding: protocol.SeedingRating})
		for _, who := range []client.Client{di, bo, ana, cy} {
			must(who.Enter(patient(w), e.code))
		}
		equal(w, fmt.Sprint(e.begin().Matches[0].Players), fmt.Sprint([]string{idOf(cy), idOf(di)}))
	})
}

func TestTheWallCallsSomebodyWhoLeavesInMidMatch(t *testing.T) {
	everywhere(t, func(w world) {
		e := w.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		m := e.begin().Matches[0]
		opener, other := e.attend(m)
		projector := w.other.page("wall", "", "")
		w.play(opener, other, 4)
		followScreen(projector, func(f wall.Projection) bool { return len(f.Games) == 1 && f.Absent == 0 })
		other.Close()
		followScreen(projector, func(f wall.Projection) bool {
			return len(f.Calls) == 1 && f.Calls[0].Name == e.entrants[m.Players[1]].Name
		})
	})
}
