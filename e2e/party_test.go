package e2e

import (
	"fmt"
	"sync"
	"testing"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo, cy, classic := s.NewClient("Ana"), s.NewClient("Bo"), s.NewClient("Cy"), protocol.Options{}
		code := s.QuickMatch(ana, classic)
		harness.Equal(s, s.QuickMatch(ana, classic), code)
		harness.NotEqual(s, s.QuickMatch(bo, protocol.Options{Variant: protocol.Gomoku}), code)

		s.Join(ana, code).Close()
		s.WaitForConnections(0)
		next := s.QuickMatch(bo, classic)
		harness.NotEqual(s, next, code)
		harness.Equal(s, s.QuickMatch(cy, classic), next)
		harness.Equal(s, s.QuickMatch(cy, classic), next)
		harness.Equal(s, s.QuickMatch(bo, classic), next)
		state := s.Wait(s.Join(bo, next), func(protocol.State) bool { return true })
		harness.Equal(s, fmt.Sprintf("%s, %s, rated: %v", state.Seats.O.Name, state.Status, state.Rated), "Bo, waiting, rated: true")
		harness.Equal(s, len(s.Join(ana, next).Welcome().Marks), 0)
		harness.Equal(s, s.Join(cy, next).State().Status, protocol.StatusPlaying)
	})
}

// matchForty has forty people ask at once, at any of the servers, and checks that they end up in twos.
func matchForty(servers ...harness.Server) {
	var mu sync.Mutex
	var asking sync.WaitGroup
	people := map[string]int{}
	for i := range 40 {
		asking.Go(func() {
			s := servers[i%len(servers)]
			code := s.QuickMatch(s.NewClient(""), protocol.Options{})
			mu.Lock()
			defer mu.Unlock()
			people[code]++
		})
	}
	asking.Wait()
	harness.Equal(servers[0], len(people), 20)
	for _, n := range people {
		harness.Equal(servers[0], n, 2)
	}
}

func TestFortyWhoAskAtOnceArePaired(t *testing.T) {
	harness.OnFakeTime(t, func(s harness.Server) { matchForty(s) })
}

func TestTheLobbyAndTheWallAreLive(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		lobby, wall := s.Dial("/api/v1/lobby/ws"), s.Dial("/api/v1/wall/ws")
		s.JoinPair(s.CreateRoom(protocol.Options{}))
		code := s.CreateRoom(protocol.Options{Listed: true})
		ana, bo := s.JoinPair(code)
		s.Play(ana, bo, 4)
		harness.Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Board == "....O...." })
		harness.Equal(s, bo.State().Spectators, 0)

		tour := s.CreateTournament(protocol.TournamentOptions{Name: "Cup"}, "Cy", "Di")
		harness.Follow(lobby, func(l *protocol.Lobby) bool {
			return len(l.Rooms) == 1 && l.Rooms[0].Room == code && len(l.Tournaments) == 1 && l.Tournaments[0].Entrants == 2
		})
		room := *tour.Begin().Matches[0].Room
		harness.Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Room == room })
	})
}

func TestOnlyRatedGamesBetweenPeopleAreRatedAndShown(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		for _, options := range []protocol.Options{{}, {Rated: true}, {Rated: true, Variant: protocol.Misere}} {
			code := s.CreateRoom(options)
			s.Play(s.Join(ana, code), s.Join(bo, code), 0, 3, 1, 4, 2)
		}
		player := "/api/v1/players/" + harness.Must(protocol.PlayerID(ana.Token))
		s.Eventually("both games are rated", func() bool { return len(harness.Decode[protocol.GameList](s.Get(player+"/games")).Games) == 2 })

		best := harness.Decode[protocol.Leaderboard](s.Get("/api/v1/leaderboard?variant=CLASSIC")).Players[0]
		harness.Equal(s, fmt.Sprintf("%s won %d: %d ± %d", best.Name, best.Wins, int(best.Rating), int(best.Deviation)), "Ana won 1: 1662 ± 290")
		harness.Equal(s, len(harness.Decode[protocol.Profile](s.Get(player)).Ratings), 2)
		harness.Contains(s, s.Get("/api/v1/leaderboard.csv?variant=misere").Body, "\r\n1,Bo,1662,290,1,0,0,")
	})
}

// useHostsPowers has the host act at one site on people at another.
func useHostsPowers(hosting, s harness.Server) {
	code, ana := s.CreateRoom(protocol.Options{}), s.NewClient("Rude")
	rude, bo := s.Join(ana, code), s.Join(s.NewClient("Bo"), code)
	player := "/api/v1/players/" + rude.Welcome().Player
	for _, request := range [][2]string{{"GET", "/api/v1/host"}, {"PATCH", "/api/v1/host"}, {"PATCH", player}, {"DELETE", "/api/v1/rooms/" + code}} {
		harness.Equal(s, hosting.OutcomeAs(ana.Token, request[0], request[1], ""), "403 forbidden")
	}

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", "/api/v1/host", `{"chat":false}`), "204")
	s.Eventually("chat is off", func() bool { return !rude.Welcome().Chat && !s.Watch(code).Welcome().Chat })
	harness.Equal(s, protocol.CodeOf(rude.Do(harness.Context(s), protocol.Command{Type: protocol.CommandChat, Text: "hi"})), protocol.CodeForbidden)

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"name":"Polite"}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O.Name == "Polite" })
	harness.Equal(s, protocol.CodeOf(rude.Do(harness.Context(s), protocol.Command{Type: protocol.CommandRename, Name: "Rude"})), protocol.CodeForbidden)
	harness.Equal(s, s.Join(ana, s.CreateRoom(protocol.Options{})).Welcome().Name, "Polite")

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"removed":true}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O == nil })
	_, err := ana.Play(harness.Context(s), code, harness.FirstLegal)
	harness.Equal(s, protocol.CodeOf(err), protocol.CodeForbidden)
	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "PATCH", player, `{"removed":false}`), "204")
	s.Join(ana, code)

	harness.Equal(s, hosting.OutcomeAs(harness.HostToken, "DELETE", "/api/v1/rooms/"+code, ""), "204")
	_, err = bo.Wait(harness.Context(s), harness.GameOver)
	harness.Equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	harness.Equal(s, s.Get("/api/v1/rooms/"+code).Outcome(), "404 room_not_found")
	harness.Contains(s, s.Get("/api/v1/games/"+bo.State().GameID).Body, `"ended_at":"2`)
}

func TestTheHostsPowers(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		useHostsPowers(s, s)
	})
}
