package e2e

import (
	"fmt"
	"sync"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

const HostToken = "the-host-token-of-the-tests"

func WithHost(c *app.Config) { c.HostToken = HostToken }

func (s Server) QuickMatch(who client.Client, options protocol.Options) string {
	return Must(who.QuickMatch(Context(s), options)).Room
}

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		ana, bo, cy, classic := s.NewClient("Ana"), s.NewClient("Bo"), s.NewClient("Cy"), protocol.Options{}
		code := s.QuickMatch(ana, classic)
		Equal(s, s.QuickMatch(ana, classic), code)
		NotEqual(s, s.QuickMatch(bo, protocol.Options{Variant: protocol.Gomoku}), code)

		s.Join(ana, code).Close()
		s.WaitForConnections(0)
		next := s.QuickMatch(bo, classic)
		NotEqual(s, next, code)
		Equal(s, s.QuickMatch(cy, classic), next)
		Equal(s, s.QuickMatch(cy, classic), next)
		Equal(s, s.QuickMatch(bo, classic), next)
		state := s.Wait(s.Join(bo, next), func(protocol.State) bool { return true })
		Equal(s, fmt.Sprintf("%s, %s, rated: %v", state.Seats.O.Name, state.Status, state.Rated), "Bo, waiting, rated: true")
		Equal(s, len(s.Join(ana, next).Welcome().Marks), 0)
		Equal(s, s.Join(cy, next).State().Status, protocol.StatusPlaying)
	})
}

// matchForty has forty people ask at once, at any of the servers, and checks that they end up in twos.
func matchForty(servers ...Server) {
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
	Equal(servers[0], len(people), 20)
	for _, n := range people {
		Equal(servers[0], n, 2)
	}
}

func TestFortyWhoAskAtOnceArePaired(t *testing.T) {
	OnFakeTime(t, func(s Server) { matchForty(s) })
}

// Follow reads a feed until a frame satisfies wanted.
func Follow[T any](r *Socket, wanted func(*T) bool) {
	r.Helper()
	for {
		if frame, ok := Must(protocol.DecodeFrame(r.Read())).(*T); ok && wanted(frame) {
			return
		}
	}
}

func TestTheLobbyAndTheWallAreLive(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		lobby, wall := s.Dial("/api/v1/lobby/ws"), s.Dial("/api/v1/wall/ws")
		s.JoinPair(s.CreateRoom(protocol.Options{}))
		code := s.CreateRoom(protocol.Options{Listed: true})
		ana, bo := s.JoinPair(code)
		s.Play(ana, bo, 4)
		Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Board == "....O...." })
		Equal(s, bo.State().Spectators, 0)

		tour := s.CreateTournament(protocol.TournamentOptions{Name: "Cup"}, "Cy", "Di")
		Follow(lobby, func(l *protocol.Lobby) bool {
			return len(l.Rooms) == 1 && l.Rooms[0].Room == code && len(l.Tournaments) == 1 && l.Tournaments[0].Entrants == 2
		})
		room := *tour.Begin().Matches[0].Room
		Follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Room == room })
	})
}

func TestOnlyRatedGamesBetweenPeopleAreRatedAndShown(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		for _, options := range []protocol.Options{{}, {Rated: true}, {Rated: true, Variant: protocol.Misere}} {
			code := s.CreateRoom(options)
			s.Play(s.Join(ana, code), s.Join(bo, code), 0, 3, 1, 4, 2)
		}
		player := "/api/v1/players/" + Must(protocol.PlayerID(ana.Token))
		s.Eventually("both games are rated", func() bool { return len(Decode[protocol.GameList](s.Get(player+"/games")).Games) == 2 })

		best := Decode[protocol.Leaderboard](s.Get("/api/v1/leaderboard?variant=CLASSIC")).Players[0]
		Equal(s, fmt.Sprintf("%s won %d: %d ± %d", best.Name, best.Wins, int(best.Rating), int(best.Deviation)), "Ana won 1: 1662 ± 290")
		Equal(s, len(Decode[protocol.Profile](s.Get(player)).Ratings), 2)
		Contains(s, s.Get("/api/v1/leaderboard.csv?variant=misere").Body, "\r\n1,Bo,1662,290,1,0,0,")
	})
}

// useHostsPowers has the host act at one site on people at another.
func useHostsPowers(hosting, s Server) {
	code, ana := s.CreateRoom(protocol.Options{}), s.NewClient("Rude")
	rude, bo := s.Join(ana, code), s.Join(s.NewClient("Bo"), code)
	player := "/api/v1/players/" + rude.Welcome().Player
	for _, request := range [][2]string{{"GET", "/api/v1/host"}, {"PATCH", "/api/v1/host"}, {"PATCH", player}, {"DELETE", "/api/v1/rooms/" + code}} {
		Equal(s, hosting.OutcomeAs(ana.Token, request[0], request[1], ""), "403 forbidden")
	}

	Equal(s, hosting.OutcomeAs(HostToken, "PATCH", "/api/v1/host", `{"chat":false}`), "204")
	s.Eventually("chat is off", func() bool { return !rude.Welcome().Chat && !s.Watch(code).Welcome().Chat })
	Equal(s, protocol.CodeOf(rude.Do(Context(s), protocol.Command{Type: protocol.CommandChat, Text: "hi"})), protocol.CodeForbidden)

	Equal(s, hosting.OutcomeAs(HostToken, "PATCH", player, `{"name":"Polite"}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O.Name == "Polite" })
	Equal(s, protocol.CodeOf(rude.Do(Context(s), protocol.Command{Type: protocol.CommandRename, Name: "Rude"})), protocol.CodeForbidden)
	Equal(s, s.Join(ana, s.CreateRoom(protocol.Options{})).Welcome().Name, "Polite")

	Equal(s, hosting.OutcomeAs(HostToken, "PATCH", player, `{"removed":true}`), "204")
	s.Wait(bo, func(s protocol.State) bool { return s.Seats.O == nil })
	_, err := ana.Play(Context(s), code, FirstLegal)
	Equal(s, protocol.CodeOf(err), protocol.CodeForbidden)
	Equal(s, hosting.OutcomeAs(HostToken, "PATCH", player, `{"removed":false}`), "204")
	s.Join(ana, code)

	Equal(s, hosting.OutcomeAs(HostToken, "DELETE", "/api/v1/rooms/"+code, ""), "204")
	_, err = bo.Wait(Context(s), GameOver)
	Equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	Equal(s, s.Get("/api/v1/rooms/"+code).Outcome(), "404 room_not_found")
	Contains(s, s.Get("/api/v1/games/"+bo.State().GameID).Body, `"ended_at":"2`)
}

func TestTheHostsPowers(t *testing.T) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		useHostsPowers(s, s)
	})
}
