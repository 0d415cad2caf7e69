package e2e

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"tttd/internal/views/screen"
	"tttd/internal/views/wall"
	"tttd/protocol"
)

// followScreen reads one of the pages' own sockets until a frame satisfies wanted.
func followScreen[T any](r *rawSocket, wanted func(T) bool) {
	r.Helper()
	for {
		var frame T
		if json.Unmarshal(r.read(), &frame) == nil && wanted(frame) {
			return
		}
	}
}

// page opens a page's socket, and follows one screen on it.
func (s site) page(name, query, token string) *rawSocket {
	r := s.dialPath("/api/screens")
	r.send(string(protocol.Encode(map[string]string{"type": "follow", "screen": name, "query": query, "token": token})))
	return r
}

// followEverything makes each kind of change at one site, and sees it arrive at another.
func followEverything(acting, watching site) {
	home, projector, host := watching.page("home", "", ""), watching.page("wall", "", ""), watching.page("host", "", hostToken)
	home.read()
	projector.read()
	host.read()

	code := acting.room(protocol.Options{Listed: true, Rated: true})
	ana, bo := acting.pair(code)
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 1 && h.Rooms[0].Players.X != nil })
	followScreen(host, func(h screen.HostScreen) bool { return len(h.Rooms) == 1 })
	for ply, cell := range []int{0, 3, 1, 4, 2} {
		acting.play(ana, nil, cell)
		ana, bo = bo, ana
		followScreen(projector, func(w wall.Projection) bool {
			return len(w.Games) == 1 && w.Games[0].Ply == ply+1 && (ply < 4 || w.Leaderboard != nil)
		})
	}
	equal(acting, acting.as(hostToken, "PATCH", "/api/v1/players/"+bo.Welcome().Player, `{"name":"Champ"}`), "204")
	followScreen(projector, func(w wall.Projection) bool { return w.Leaderboard.Players[0].Name == "Champ" })
	ana.Close()
	bo.Close()
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 0 })

	e := acting.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Tournaments) == 1 && h.Tournaments[0].Entrants == 2 })
	m := e.begin().Matches[0]
	place := watching.page("place", "tournament="+e.code+"&player="+m.Players[0], "")
	tables := watching.page("tables", "tournament="+e.code, "")
	followScreen(place, func(p screen.PlaceScreen) bool { return p.Mine.Room == *m.Room })
	e.manage("POST", "/matches/1/settle", `{"winner":"`+m.Players[0]+`"}`)
	followScreen(place, func(p screen.PlaceScreen) bool { return len(p.Podium) > 0 && p.Podium[0].Name == p.Mine.Name })
	followScreen(tables, func(t screen.TablesScreen) bool { return t.Standings[0].Points == 1 })

	for range 2 {
		equal(acting, acting.as(e.organiser.Token, "DELETE", e.path, ""), "204")
	}
	equal(acting, place.until("screen_failed")["reason"], "deleted")
	followScreen(projector, func(w wall.Projection) bool { return w.Tournament == nil })
}

func TestEveryScreenFollowsItsChanges(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		followEverything(s, s)
	})
}

func TestOnlyTheHostsTokenOpensTheHostsScreen(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		for _, token := range []string{"", protocol.NewToken()} {
			equal(s, s.page("host", "", token).next()["code"], "forbidden")
		}
	})
}

func TestAScreenRefusesAPageThatCannotBe(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana")
		for _, query := range []string{"standings=0", "matches=-1", "standings=129", "matches=two"} {
			equal(s, s.page("tables", "tournament="+e.code+"&"+query, "").next()["code"], "bad_request")
		}
		equal(s, s.page("place", "tournament=BBBBBB", "").next()["code"], "not_found")
		equal(s, s.page("place", "", "").next()["code"], "not_found")
		for _, query := range []string{"of=host", "of=../../metrics", "of=games/1/analysis", strings.Repeat("of=tournaments&", 5)} {
			equal(s, s.page("changes", query, "").next()["code"], "bad_request")
		}
	})
}

func TestOneSocketFollowsSeveralScreensAndLetsGoOfEach(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana := s.person("Ana")
		r := s.page("me", "lists", ana.Token)
		r.until("me_screen")
		r.send(`{"type":"follow","screen":"home"}`)
		r.until("home_screen")
		r.send(`{"type":"unfollow","screen":"home","id":1}`)
		equal(s, r.next()["type"], "ack")

		s.join(s.person("Bo"), s.room(protocol.Options{Listed: true}))
		s.pass(time.Second)
		s.succeed(ana.Token, "PATCH", "me", `{"name":"Anna"}`)
		equal(s, r.next()["name"], "Anna")
	})
}

func TestAPageIsToldWhenAnAnswerChangesAndNotOtherwise(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		game := s.ratedWin(ana, bo, protocol.Classic).GameID
		r := s.page("changes", "of=games/"+game, "")
		first := string(r.read())

		s.succeed(protocol.NewToken(), "PATCH", "me", `{"name":"Stranger"}`)
		s.pass(2 * time.Second)
		r.send(`{"type":"ping"}`)
		equal(s, r.next()["type"], "pong")
		s.succeed(bo.Token, "PATCH", "me", `{"name":"Boris"}`)
		differs(s, string(r.read()), first)
	})
}

func TestEveryoneAtAnEventIsCalledToWhatFollows(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana", "Bo")
		e.begin()
		e.settleAll()
		holdPlayOff := func() event {
			next := e
			next.code = decode[protocol.TournamentInvite](s.succeed(hostToken, "POST", "tournaments/"+e.code+"/play-off", "")).Tournament
			next.path = "/api/v1/tournaments/" + next.code
			return next
		}
		deleted := holdPlayOff()
		pages := []*rawSocket{s.page("next", "tournament="+e.code, ""), s.page("next", "tournament="+deleted.code, "")}
		expect := func(call protocol.Call) {
			for _, r := range pages {
				followScreen(r, func(next screen.NextScreen) bool { return next.Call == call })
			}
		}
		expect(protocol.Call{Tournament: deleted.code})
		s.succeed(hostToken, "DELETE", "tournaments/"+deleted.code, "")
		second := holdPlayOff()
		expect(protocol.Call{Tournament: second.code})
		second.settleAll()
		expect(protocol.Call{Room: decode[protocol.Invite](s.succeed(hostToken, "POST", "tournaments/"+e.code+"/crowd", "")).Room})
	})
}
