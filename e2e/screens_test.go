package e2e

import (
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// followEverything makes each kind of change at one server, and sees it arrive at another.
func followEverything(acting, watching harness.Server) {
	home, projector, host := watching.DialScreen("home", "", ""), watching.DialScreen("wall", "", ""), watching.DialScreen("host", "", harness.HostToken)
	home.Read()
	projector.Read()
	host.Read()

	code := acting.CreateRoom(protocol.Options{Listed: true, Rated: true})
	ana, bo := acting.JoinPair(code)
	harness.FollowScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 1 && h.Rooms[0].Players.X != nil })
	harness.FollowScreen(host, func(h screen.HostScreen) bool { return len(h.Rooms) == 1 })
	for ply, cell := range []int{0, 3, 1, 4, 2} {
		acting.Play(ana, nil, cell)
		ana, bo = bo, ana
		harness.FollowScreen(projector, func(w wall.Projection) bool {
			return len(w.Games) == 1 && w.Games[0].Ply == ply+1 && (ply < 4 || w.Leaderboard != nil)
		})
	}
	harness.Equal(acting, acting.OutcomeAs(harness.HostToken, "PATCH", "/api/v1/players/"+bo.Welcome().Player, `{"name":"Champ"}`), "204")
	harness.FollowScreen(projector, func(w wall.Projection) bool { return w.Leaderboard.Players[0].Name == "Champ" })
	ana.Close()
	bo.Close()
	harness.FollowScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 0 })

	tour := acting.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
	harness.FollowScreen(home, func(h screen.HomeScreen) bool { return len(h.Tournaments) == 1 && h.Tournaments[0].Entrants == 2 })
	m := tour.Begin().Matches[0]
	place := watching.DialScreen("place", "tournament="+tour.Code+"&player="+m.Players[0], "")
	tables := watching.DialScreen("tables", "tournament="+tour.Code, "")
	harness.FollowScreen(place, func(p screen.PlaceScreen) bool { return p.Mine.Room == *m.Room })
	tour.Manage("POST", "/matches/1/settle", `{"winner":"`+m.Players[0]+`"}`)
	harness.FollowScreen(place, func(p screen.PlaceScreen) bool { return len(p.Podium) > 0 && p.Podium[0].Name == p.Mine.Name })
	harness.FollowScreen(tables, func(t screen.TablesScreen) bool { return t.Standings[0].Points == 1 })

	for range 2 {
		harness.Equal(acting, acting.OutcomeAs(tour.Organiser.Token, "DELETE", tour.Path, ""), "204")
	}
	harness.Equal(acting, place.Until("screen_failed")["reason"], "deleted")
	harness.FollowScreen(projector, func(w wall.Projection) bool { return w.Tournament == nil })
}

func TestEveryScreenFollowsItsChanges(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		followEverything(s, s)
	})
}

func TestOnlyTheHostsTokenOpensTheHostsScreen(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		for _, token := range []string{"", protocol.NewToken()} {
			harness.Equal(s, s.DialScreen("host", "", token).Next()["code"], "forbidden")
		}
	})
}

func TestAScreenRefusesAPageThatCannotBe(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana")
		for _, query := range []string{"standings=0", "matches=-1", "standings=129", "matches=two"} {
			harness.Equal(s, s.DialScreen("tables", "tournament="+tour.Code+"&"+query, "").Next()["code"], "bad_request")
		}
		harness.Equal(s, s.DialScreen("place", "tournament=BBBBBB", "").Next()["code"], "not_found")
		harness.Equal(s, s.DialScreen("place", "", "").Next()["code"], "not_found")
		for _, query := range []string{"of=host", "of=../../metrics", "of=games/1/analysis", strings.Repeat("of=tournaments&", 5)} {
			harness.Equal(s, s.DialScreen("changes", query, "").Next()["code"], "bad_request")
		}
	})
}

func TestOneSocketFollowsSeveralScreensAndLetsGoOfEach(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana := s.NewClient("Ana")
		r := s.DialScreen("me", "lists", ana.Token)
		r.Until("me_screen")
		r.Send(`{"type":"follow","screen":"home"}`)
		r.Until("home_screen")
		r.Send(`{"type":"unfollow","screen":"home","id":1}`)
		harness.Equal(s, r.Next()["type"], "ack")

		s.Join(s.NewClient("Bo"), s.CreateRoom(protocol.Options{Listed: true}))
		s.Advance(time.Second)
		s.MustAPI(ana.Token, "PATCH", "me", `{"name":"Anna"}`)
		harness.Equal(s, r.Next()["name"], "Anna")
	})
}

func TestAPageIsToldWhenAnAnswerChangesAndNotOtherwise(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		game := s.PlayRatedWin(ana, bo, protocol.Classic).GameID
		r := s.DialScreen("changes", "of=games/"+game, "")
		first := string(r.Read())

		s.MustAPI(protocol.NewToken(), "PATCH", "me", `{"name":"Stranger"}`)
		s.Advance(2 * time.Second)
		r.Send(`{"type":"ping"}`)
		harness.Equal(s, r.Next()["type"], "pong")
		s.MustAPI(bo.Token, "PATCH", "me", `{"name":"Boris"}`)
		harness.NotEqual(s, string(r.Read()), first)
	})
}

func TestEveryoneAtAnEventIsCalledToWhatFollows(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{}, "Ana", "Bo")
		tour.Begin()
		tour.SettleAll()
		holdPlayOff := func() harness.Tournament {
			next := tour
			next.Code = harness.Decode[protocol.TournamentInvite](s.MustAPI(harness.HostToken, "POST", "tournaments/"+tour.Code+"/play-off", "")).Tournament
			next.Path = "/api/v1/tournaments/" + next.Code
			return next
		}
		deleted := holdPlayOff()
		pages := []*harness.Socket{s.DialScreen("next", "tournament="+tour.Code, ""), s.DialScreen("next", "tournament="+deleted.Code, "")}
		expect := func(call protocol.Call) {
			for _, r := range pages {
				harness.FollowScreen(r, func(next screen.NextScreen) bool { return next.Call == call })
			}
		}
		expect(protocol.Call{Tournament: deleted.Code})
		s.MustAPI(harness.HostToken, "DELETE", "tournaments/"+deleted.Code, "")
		second := holdPlayOff()
		expect(protocol.Call{Tournament: second.Code})
		second.SettleAll()
		expect(protocol.Call{Room: harness.Decode[protocol.Invite](s.MustAPI(harness.HostToken, "POST", "tournaments/"+tour.Code+"/crowd", "")).Room})
	})
}
