package e2e

import (
	"encoding/json"
	"testing"

	"tttd/internal/screen"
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

// followEverything makes each kind of change at one site, and sees it arrive at another.
func followEverything(acting, watching site) {
	home, wall, host := watching.dialPath("/api/screens/home"), watching.dialPath("/api/screens/wall"), watching.dialPath("/api/screens/host")
	host.send(`{"type":"join","token":"` + hostToken + `"}`)
	home.read()
	wall.read()
	host.read()

	code := acting.room(protocol.Options{Listed: true, Rated: true})
	ana, bo := acting.pair(code)
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 1 && h.Rooms[0].Players.X != nil })
	followScreen(host, func(h screen.HostScreen) bool { return len(h.Rooms) == 1 })
	for ply, cell := range []int{0, 3, 1, 4, 2} {
		acting.play(ana, nil, cell)
		ana, bo = bo, ana
		followScreen(wall, func(w screen.WallScreen) bool {
			return len(w.Games) == 1 && w.Games[0].Ply == ply+1 && (ply < 4 || w.Leaderboard != nil)
		})
	}
	equal(acting, acting.as(hostToken, "PATCH", "/api/v1/players/"+bo.Welcome().Player, `{"name":"Champ"}`), "204")
	followScreen(wall, func(w screen.WallScreen) bool { return w.Leaderboard.Players[0].Name == "Champ" })
	ana.Close()
	bo.Close()
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Rooms) == 0 })

	e := acting.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Cy", "Di")
	followScreen(home, func(h screen.HomeScreen) bool { return len(h.Tournaments) == 1 && h.Tournaments[0].Entrants == 2 })
	m := e.begin().Matches[0]
	place := watching.dialPath("/api/screens/tournaments/" + e.code + "/place?player=" + m.Players[0])
	tables := watching.dialPath("/api/screens/tournaments/" + e.code + "/tables")
	followScreen(place, func(p screen.PlaceScreen) bool { return p.Mine.Room == *m.Room })
	e.manage("POST", "/matches/1/settle", `{"winner":"`+m.Players[0]+`"}`)
	followScreen(place, func(p screen.PlaceScreen) bool { return len(p.Podium) > 0 && p.Podium[0] == p.Mine.Name })
	followScreen(tables, func(t screen.TablesScreen) bool { return t.Standings[0].Points == 1 })

	for range 2 {
		equal(acting, acting.as(e.organiser.Token, "DELETE", e.path, ""), "204")
	}
	equal(acting, place.closedWith(), protocol.CloseNotFound)
	followScreen(wall, func(w screen.WallScreen) bool { return w.Tournament == nil })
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
		r := s.dialPath("/api/screens/host")
		r.send(`{"type":"ping"}`)
		equal(s, r.next()["code"], "not_joined")
		r.send(`{"type":"join","token":"` + protocol.NewToken() + `"}`)
		equal(s, r.next()["code"], "forbidden")
		equal(s, r.closedWith(), protocol.CloseRemoved)
	})
}

func TestAScreenRefusesAPageThatCannotBe(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{}, "Ana")
		for _, query := range []string{"standings=0", "matches=-1", "standings=129", "matches=two"} {
			equal(s, e.dialPath("/api/screens/tournaments/" + e.code + "/tables?" + query).next()["code"], "bad_request")
		}
		equal(s, e.dialPath("/api/screens/tournaments/BBBBBB/place").closedWith(), protocol.CloseNotFound)
	})
}
