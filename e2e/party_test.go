package e2e

import (
	"fmt"
	"sync"
	"testing"

	"tttd/client"
	"tttd/internal/app"
	"tttd/protocol"
)

const hostToken = "the-host-token-of-the-tests"

func withHost(c *app.Config) { c.HostToken = hostToken }

func (s site) match(who client.Client, options protocol.Options) string {
	return must(who.QuickMatch(patient(s), options)).Room
}

func TestQuickMatch(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo, cy, classic := s.person("Ana"), s.person("Bo"), s.person("Cy"), protocol.Options{}
		code := s.match(ana, classic)
		equal(s, s.match(ana, classic), code)
		differs(s, s.match(bo, protocol.Options{Variant: protocol.Gomoku}), code)

		s.join(ana, code).Close()
		s.untilConnections(0)
		next := s.match(bo, classic)
		differs(s, next, code)
		equal(s, s.match(cy, classic), next)
		equal(s, s.match(cy, classic), next)
		equal(s, s.match(bo, classic), next)
		state := s.wait(s.join(bo, next), func(protocol.State) bool { return true })
		equal(s, fmt.Sprintf("%s, %s, rated: %v", state.Seats.O.Name, state.Status, state.Rated), "Bo, waiting, rated: true")
		equal(s, len(s.join(ana, next).Welcome().Marks), 0)
		equal(s, s.join(cy, next).State().Status, protocol.StatusPlaying)
	})
}

// matchForty has forty people ask at once, at any of the sites, and checks that they end up in twos.
func matchForty(sites ...site) {
	var mu sync.Mutex
	var asking sync.WaitGroup
	people := map[string]int{}
	for i := range 40 {
		asking.Go(func() {
			s := sites[i%len(sites)]
			code := s.match(s.person(""), protocol.Options{})
			mu.Lock()
			defer mu.Unlock()
			people[code]++
		})
	}
	asking.Wait()
	equal(sites[0], len(people), 20)
	for _, n := range people {
		equal(sites[0], n, 2)
	}
}

func TestFortyWhoAskAtOnceArePaired(t *testing.T) {
	onBed(t, func(s site) { matchForty(s) })
}

// follow reads a feed until a frame satisfies wanted.
func follow[T any](r *rawSocket, wanted func(*T) bool) {
	r.Helper()
	for {
		if frame, ok := must(protocol.DecodeFrame(r.read())).(*T); ok && wanted(frame) {
			return
		}
	}
}

func TestTheLobbyAndTheWallAreLive(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		lobby, wall := s.dialPath("/api/v1/lobby/ws"), s.dialPath("/api/v1/wall/ws")
		s.pair(s.room(protocol.Options{}))
		code := s.room(protocol.Options{Listed: true})
		ana, bo := s.pair(code)
		s.play(ana, bo, 4)
		follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Board == "....O...." })
		equal(s, bo.State().Spectators, 0)

		e := s.organise(protocol.TournamentOptions{Name: "Cup"}, "Cy", "Di")
		follow(lobby, func(l *protocol.Lobby) bool {
			return len(l.Rooms) == 1 && l.Rooms[0].Room == code && len(l.Tournaments) == 1 && l.Tournaments[0].Entrants == 2
		})
		room := *e.begin().Matches[0].Room
		follow(wall, func(w *protocol.Wall) bool { return len(w.Rooms) == 1 && w.Rooms[0].Room == room })
	})
}

func TestOnlyRatedGamesBetweenPeopleAreRatedAndShown(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		for _, options := range []protocol.Options{{}, {Rated: true}, {Rated: true, Variant: protocol.Misere}} {
			code := s.room(options)
			s.play(s.join(ana, code), s.join(bo, code), 0, 3, 1, 4, 2)
		}
		player := "/api/v1/players/" + must(protocol.PlayerID(ana.Token))
		s.eventually("both games are rated", func() bool { return len(decode[protocol.GameList](s.get(player+"/games")).Games) == 2 })

		best := decode[protocol.Leaderboard](s.get("/api/v1/leaderboard?variant=CLASSIC")).Players[0]
		equal(s, fmt.Sprintf("%s won %d: %d ± %d", best.Name, best.Wins, int(best.Rating), int(best.Deviation)), "Ana won 1: 1662 ± 290")
		equal(s, len(decode[protocol.Profile](s.get(player)).Ratings), 2)
		contains(s, s.get("/api/v1/leaderboard.csv?variant=misere").body, "\r\n1,Bo,1662,290,1,0,0,")
	})
}

// useHostsPowers has the host act at one site on people at another.
func useHostsPowers(hosting, s site) {
	code, ana := s.room(protocol.Options{}), s.person("Rude")
	rude, bo := s.join(ana, code), s.join(s.person("Bo"), code)
	player := "/api/v1/players/" + rude.Welcome().Player
	for _, request := range [][2]string{{"GET", "/api/v1/host"}, {"PATCH", "/api/v1/host"}, {"PATCH", player}, {"DELETE", "/api/v1/rooms/" + code}} {
		equal(s, hosting.as(ana.Token, request[0], request[1], ""), "403 forbidden")
	}

	equal(s, hosting.as(hostToken, "PATCH", "/api/v1/host", `{"chat":false}`), "204")
	s.eventually("chat is off", func() bool { return !rude.Welcome().Chat && !s.watch(code).Welcome().Chat })
	equal(s, protocol.CodeOf(rude.Do(patient(s), protocol.Command{Type: protocol.CommandChat, Text: "hi"})), protocol.CodeForbidden)

	equal(s, hosting.as(hostToken, "PATCH", player, `{"name":"Polite"}`), "204")
	s.wait(bo, func(s protocol.State) bool { return s.Seats.O.Name == "Polite" })
	equal(s, protocol.CodeOf(rude.Do(patient(s), protocol.Command{Type: protocol.CommandRename, Name: "Rude"})), protocol.CodeForbidden)
	equal(s, s.join(ana, s.room(protocol.Options{})).Welcome().Name, "Polite")

	equal(s, hosting.as(hostToken, "PATCH", player, `{"removed":true}`), "204")
	s.wait(bo, func(s protocol.State) bool { return s.Seats.O == nil })
	_, err := ana.Play(patient(s), code, firstLegal)
	equal(s, protocol.CodeOf(err), protocol.CodeForbidden)
	equal(s, hosting.as(hostToken, "PATCH", player, `{"removed":false}`), "204")
	s.join(ana, code)

	equal(s, hosting.as(hostToken, "DELETE", "/api/v1/rooms/"+code, ""), "204")
	_, err = bo.Wait(patient(s), finished)
	equal(s, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	equal(s, s.get("/api/v1/rooms/"+code).outcome(), "404 room_not_found")
	contains(s, s.get("/api/v1/games/"+bo.State().GameID).body, `"ended_at":"2`)
}

func TestTheHostsPowers(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		useHostsPowers(s, s)
	})
}
