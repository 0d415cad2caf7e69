package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/testkit/harness"
	"tttd/internal/views/call"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

func callsOf(s harness.Server, who client.Client) []protocol.ListedCall {
	s.Helper()
	return harness.Decode[protocol.CallList](s.MustAPI(who.Token, "GET", "me/calls", "")).Calls
}

func describeCalls(calls []protocol.ListedCall) string {
	var all []string
	for _, c := range calls {
		words := strings.TrimSpace(fmt.Sprint(c.Kind, " ", c.Detail))
		if c.DueMS > 0 {
			words += " in time"
		}
		all = append(all, words)
	}
	return strings.Join(all, ", ")
}

// isCalledTo waits for a player's calls to be as described, and returns them.
func isCalledTo(s harness.Server, who client.Client, want string) (calls []protocol.ListedCall) {
	s.Helper()
	for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if calls = callsOf(s, who); describeCalls(calls) == want {
			return calls
		}
		if s.IsOnFakeTime() && time.Now().After(deadline) || time.Since(deadline) > harness.Timeout {
			s.Fatalf("%s is called to %q, want %q", who.Name, describeCalls(calls), want)
		}
	}
}

func makeOffer(s harness.Server, conn *client.Conn, kind protocol.OfferKind) {
	s.Helper()
	s.OK(conn.Do(harness.Context(s), protocol.Command{Type: protocol.CommandOffer, Kind: kind}))
}

// leaveRoom returns once the room has noticed.
func leaveRoom(s harness.Server, conn, other *client.Conn) {
	s.Helper()
	mark := conn.Welcome().Marks[0]
	conn.Close()
	s.Wait(other, func(state protocol.State) bool { return state.Seats.Of(mark) != nil && !state.Seats.Of(mark).Online })
}

func TestEverythingThatWaitsIsListedTheMostUrgentFirst(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		becomeRivals(d.Server, ana, bo)
		isCalledTo(d.Server, bo, "")
		personal := d.Other.DialPersonal(bo)
		game := func(options protocol.Options) (hers, his *client.Conn) {
			code := d.CreateRoom(options)
			return d.Join(ana, code), d.Join(bo, code)
		}

		hers, his := game(protocol.Options{})
		leaveRoom(d.Server, his, hers)
		d.Do(hers, protocol.CommandResign)
		ended := hers.State().Room
		sendChallenge(d.Server, ana, bo)
		hers, _ = game(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 3_600_000}})
		d.Play(hers, nil, 4)
		hers, his = game(protocol.Options{})
		makeOffer(d.Server, hers, protocol.OfferDraw)
		d.Play(hers, nil, 4)
		d.Play(d.Join(bo, d.CreateRoom(protocol.Options{Opponent: protocol.OpponentBot})), nil, 4)
		d.Play(d.Join(bo, d.CreateRoom(protocol.Options{Opponent: protocol.OpponentLocal})), nil, 4)

		const all = "move in time, move, offer draw, challenge, result won"
		calls := isCalledTo(d.Other, bo, all)
		harness.Equal(d, calls[1].Room+calls[1].From, hers.State().Room+harness.PlayerID(ana))
		harness.Follow(personal, func(me *protocol.Me) bool {
			return describeCalls(me.Calls) == all && me.Call.From == harness.PlayerID(ana)
		})

		d.Play(his, hers, 0, 8)
		d.Join(bo, ended)
		harness.NotEqual(d, isCalledTo(d.Other, bo, "move in time, move, challenge")[1].ID, calls[1].ID)
		d.Play(his, nil, 2)
		harness.Follow(personal, func(me *protocol.Me) bool { return describeCalls(me.Calls) == "move in time, challenge" })
	})
}

func TestAnEntrantWhoLooksAtTheTableIsCalledWithTheirDeadline(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo")
		m := tour.Begin().Matches[0]
		early, late := tour.Entrants[m.Players[0]], tour.Entrants[m.Players[1]]
		isCalledTo(s, early, "match in time")
		s.Join(early, *m.Room).Close()
		isCalledTo(s, early, "")
		s.Advance(time.Minute)
		harness.Near(s, isCalledTo(s, late, "match in time")[0].DueMS, 2*time.Minute)

		his := s.Join(late, *m.Room)
		isCalledTo(s, late, "match")
		s.Advance(time.Minute)
		harness.Near(s, isCalledTo(s, early, "move in time")[0].DueMS, 2*time.Minute)
		makeOffer(s, his, protocol.OfferDraw) // which gives her no more time
		harness.Near(s, isCalledTo(s, early, "move in time, offer draw")[0].DueMS, 2*time.Minute)

		hers := s.Join(early, *m.Room)
		s.Play(hers, nil, 4)
		leaveRoom(s, hers, his)
		isCalledTo(s, early, "")
		s.Play(his, nil, 0)
		harness.Near(s, isCalledTo(s, early, "move in time")[0].DueMS, 3*time.Minute)
		s.Advance(3 * time.Minute)
		isCalledTo(s, early, "result lost")
	})
}

func TestAChallengerWhoHasLeftLosesNothingAndIsCalled(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		becomeRivals(s, ana, bo)
		body := `{"invite":"` + harness.PlayerID(bo) + `","rated":true,"opponent_opens":true,"clock":{"initial_ms":120000}}`
		code := harness.Decode[protocol.Invite](s.MustAPI(ana.Token, "POST", "rooms", body)).Room
		isCalledTo(s, ana, "")
		s.Join(ana, code).Close()
		s.Advance(3 * time.Hour)
		his := s.Join(bo, code)
		harness.Equal(s, his.State().Rated, true)
		s.Play(his, nil, 4)
		s.Advance(time.Hour)
		harness.Equal(s, protocol.CodeOf(his.Do(harness.Context(s), protocol.Command{Type: protocol.CommandClaimWin})), protocol.CodeForbidden)
		isCalledTo(s, ana, "move")

		hers := s.Join(ana, code)
		s.Advance(10 * time.Second)
		harness.Near(s, isCalledTo(s, ana, "move in time")[0].DueMS, 110*time.Second)
		leaveRoom(s, hers, his)
		s.Advance(10 * time.Second)
		// That is the time until the win can be claimed.
		harness.Near(s, isCalledTo(s, ana, "move in time")[0].DueMS, 50*time.Second)
		s.Join(ana, code)
		harness.Near(s, isCalledTo(s, ana, "move in time")[0].DueMS, 100*time.Second)
	})
}

func TestADeclinedChallengeIsToldToItsChallengerAndIsNoGame(t *testing.T) {
	harness.OnSQLite(t, func(d harness.Deployment) {
		ana, bo := d.NewClient("Ana"), d.NewClient("Bo")
		becomeRivals(d.Server, ana, bo)
		sendChallenge(d.Server, ana, bo)
		d.MustAPI(ana.Token, "DELETE", "me/rivals/"+harness.PlayerID(bo)+"/challenge", "")
		sendChallenge(d.Server, ana, bo)
		d.MustAPI(bo.Token, "DELETE", "me/rivals/"+harness.PlayerID(ana)+"/challenge", "")
		harness.Equal(d, isCalledTo(d.Server, ana, "result declined")[0].From, harness.PlayerID(bo))
		isCalledTo(d.Server, bo, "")
		for _, who := range []client.Client{ana, bo} {
			harness.Equal(d, len(harness.Decode[protocol.GameList](d.MustAPI(who.Token, "GET", "me/games", "")).Games), 1)
		}
	})
}

func TestAGameInPlayOutlastsAnyNumberOfRoomsAndAResultAWeek(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
		becomeRivals(s, ana, bo)
		old, ended := s.CreateRoom(protocol.Options{}), s.CreateRoom(protocol.Options{})
		s.Join(ana, old).Close()
		s.Join(bo, old).Close()
		moveAndLeave(s, ana, old, 4)
		moveAndLeave(s, bo, old, 0)
		hers, his := s.Join(ana, ended), s.Join(bo, ended)
		leaveRoom(s, hers, his)
		s.Do(his, protocol.CommandResign)
		his.Close()
		for range 210 {
			s.Join(ana, s.CreateRoom(protocol.Options{})).Close()
		}
		isCalledTo(s, ana, "move, result won")
		harness.FollowScreen(s.DialScreen("me", "lists", ana.Token), func(me screen.MeScreen) bool {
			return me.Own != nil && me.Own.Rooms[0].Room == old && me.Own.Rivals[0].Room == old
		})
		harness.Equal(s, harness.Decode[protocol.OwnRoomList](s.MustAPI(ana.Token, "GET", "me/rooms", "")).Rooms[0].Room, old)

		s.StayDownFor(call.ResultLifetime + time.Hour)
		isCalledTo(s, ana, "move")
	}, harness.NoRateLimits)
}

func TestOnlyAPersonalSocketKeepsASearchGoingOutsideItsRoom(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana := s.NewClient("Ana")
		s.DialScreen("me", "lists", ana.Token).Until("me_screen")
		code := s.QuickMatch(ana, protocol.Options{})
		s.Advance(time.Minute)
		harness.NotEqual(s, s.QuickMatch(s.NewClient("Bo"), protocol.Options{}), code)
		isCalledTo(s, ana, "")
	})
}

func TestACallReachesAPlayerForEachGameOfAMatch(t *testing.T) {
	harness.OnSQLiteAndCluster(t, func(d harness.Deployment) {
		tour := d.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "Ana", "Bo")
		var me *harness.Socket
		for _, who := range tour.Entrants {
			me = d.Other.DialPersonal(who)
		}
		uncalled := func(me *protocol.Me) bool { return me.Call == nil }
		harness.Follow(me, uncalled)
		m := tour.Begin().Matches[0]
		called := func(me *protocol.Me) bool {
			return me.Call != nil && *me.Call == protocol.Call{Room: *m.Room, Tournament: tour.Code}
		}
		harness.Follow(me, called)

		opener, other := tour.JoinMatch(m)
		tour.Manage("POST", "/pause", "")
		tour.Play(opener, other, 0, 3, 1, 4, 2)
		harness.Follow(me, uncalled)
		tour.Manage("POST", "/resume", "")
		harness.Follow(me, called)
		tour.Manage("POST", "/matches/1/settle", "")
		harness.Follow(me, uncalled)
		me.Send(`{"type":"ping"}`)
		me.Until("pong")
	})
}
