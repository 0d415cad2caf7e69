package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/client"
	"tttd/internal/views/call"
	"tttd/internal/views/screen"
	"tttd/protocol"
)

func (s site) callsOf(who client.Client) []protocol.ListedCall {
	s.Helper()
	return decode[protocol.CallList](s.succeed(who.Token, "GET", "me/calls", "")).Calls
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
func (s site) isCalledTo(who client.Client, want string) (calls []protocol.ListedCall) {
	s.Helper()
	for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(10 * time.Millisecond) {
		if calls = s.callsOf(who); describeCalls(calls) == want {
			return calls
		}
		if s.bed != nil && time.Now().After(deadline) || time.Since(deadline) > patience {
			s.Fatalf("%s is called to %q, want %q", who.Name, describeCalls(calls), want)
		}
	}
}

func (s site) offer(conn *client.Conn, kind protocol.OfferKind) {
	s.Helper()
	s.ok(conn.Do(patient(s), protocol.Command{Type: protocol.CommandOffer, Kind: kind}))
}

// leave returns once the room has noticed.
func (s site) leave(conn, other *client.Conn) {
	s.Helper()
	mark := conn.Welcome().Marks[0]
	conn.Close()
	s.wait(other, func(state protocol.State) bool { return state.Seats.Of(mark) != nil && !state.Seats.Of(mark).Online })
}

func TestEverythingThatWaitsIsListedTheMostUrgentFirst(t *testing.T) {
	everywhere(t, func(w world) {
		ana, bo := w.person("Ana"), w.person("Bo")
		w.becomeRivals(ana, bo)
		w.isCalledTo(bo, "")
		personal := w.other.personal(bo)
		game := func(options protocol.Options) (hers, his *client.Conn) {
			code := w.room(options)
			return w.join(ana, code), w.join(bo, code)
		}

		hers, his := game(protocol.Options{})
		w.leave(his, hers)
		w.do(hers, protocol.CommandResign)
		ended := hers.State().Room
		w.challenge(ana, bo)
		hers, _ = game(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 3_600_000}})
		w.play(hers, nil, 4)
		hers, his = game(protocol.Options{})
		w.offer(hers, protocol.OfferDraw)
		w.play(hers, nil, 4)
		w.play(w.join(bo, w.room(protocol.Options{Opponent: protocol.OpponentBot})), nil, 4)
		w.play(w.join(bo, w.room(protocol.Options{Opponent: protocol.OpponentLocal})), nil, 4)

		const all = "move in time, move, offer draw, challenge, result won"
		calls := w.other.isCalledTo(bo, all)
		equal(w, calls[1].Room+calls[1].From, hers.State().Room+idOf(ana))
		follow(personal, func(me *protocol.Me) bool { return describeCalls(me.Calls) == all && me.Call.From == idOf(ana) })

		w.play(his, hers, 0, 8)
		w.join(bo, ended)
		differs(w, w.other.isCalledTo(bo, "move in time, move, challenge")[1].ID, calls[1].ID)
		w.play(his, nil, 2)
		follow(personal, func(me *protocol.Me) bool { return describeCalls(me.Calls) == "move in time, challenge" })
	})
}

func TestAnEntrantWhoLooksAtTheTableIsCalledWithTheirDeadline(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.Swiss}, "Ana", "Bo")
		m := e.begin().Matches[0]
		early, late := e.entrants[m.Players[0]], e.entrants[m.Players[1]]
		s.isCalledTo(early, "match in time")
		s.join(early, *m.Room).Close()
		s.isCalledTo(early, "")
		s.pass(time.Minute)
		near(s, s.isCalledTo(late, "match in time")[0].DueMS, 2*time.Minute)

		his := s.join(late, *m.Room)
		s.isCalledTo(late, "match")
		s.pass(time.Minute)
		near(s, s.isCalledTo(early, "move in time")[0].DueMS, 2*time.Minute)
		s.offer(his, protocol.OfferDraw) // which gives her no more time
		near(s, s.isCalledTo(early, "move in time, offer draw")[0].DueMS, 2*time.Minute)

		hers := s.join(early, *m.Room)
		s.play(hers, nil, 4)
		s.leave(hers, his)
		s.isCalledTo(early, "")
		s.play(his, nil, 0)
		near(s, s.isCalledTo(early, "move in time")[0].DueMS, 3*time.Minute)
		s.pass(3 * time.Minute)
		s.isCalledTo(early, "result lost")
	})
}

func TestAChallengerWhoHasLeftLosesNothingAndIsCalled(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		s.becomeRivals(ana, bo)
		body := `{"invite":"` + idOf(bo) + `","rated":true,"opponent_opens":true,"clock":{"initial_ms":120000}}`
		code := decode[protocol.Invite](s.succeed(ana.Token, "POST", "rooms", body)).Room
		s.isCalledTo(ana, "")
		s.join(ana, code).Close()
		s.pass(3 * time.Hour)
		his := s.join(bo, code)
		equal(s, his.State().Rated, true)
		s.play(his, nil, 4)
		s.pass(time.Hour)
		equal(s, protocol.CodeOf(his.Do(patient(s), protocol.Command{Type: protocol.CommandClaimWin})), protocol.CodeForbidden)
		s.isCalledTo(ana, "move")

		hers := s.join(ana, code)
		s.pass(10 * time.Second)
		near(s, s.isCalledTo(ana, "move in time")[0].DueMS, 110*time.Second)
		s.leave(hers, his)
		s.pass(10 * time.Second)
		near(s, s.isCalledTo(ana, "move in time")[0].DueMS, 50*time.Second) // until the win can be claimed
		s.join(ana, code)
		near(s, s.isCalledTo(ana, "move in time")[0].DueMS, 100*time.Second)
	})
}

func TestADeclinedChallengeIsToldToItsChallengerAndIsNoGame(t *testing.T) {
	inWorld(t, func(w world) {
		ana, bo := w.person("Ana"), w.person("Bo")
		w.becomeRivals(ana, bo)
		w.challenge(ana, bo)
		w.succeed(ana.Token, "DELETE", "me/rivals/"+idOf(bo)+"/challenge", "")
		w.challenge(ana, bo)
		w.succeed(bo.Token, "DELETE", "me/rivals/"+idOf(ana)+"/challenge", "")
		equal(w, w.isCalledTo(ana, "result declined")[0].From, idOf(bo))
		w.isCalledTo(bo, "")
		for _, who := range []client.Client{ana, bo} {
			equal(w, len(decode[protocol.GameList](w.succeed(who.Token, "GET", "me/games", "")).Games), 1)
		}
	})
}

func TestAGameInPlayOutlastsAnyNumberOfRoomsAndAResultAWeek(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.person("Ana"), s.person("Bo")
		s.becomeRivals(ana, bo)
		old, ended := s.room(protocol.Options{}), s.room(protocol.Options{})
		s.join(ana, old).Close()
		s.join(bo, old).Close()
		s.moveAndLeave(ana, old, 4)
		s.moveAndLeave(bo, old, 0)
		hers, his := s.join(ana, ended), s.join(bo, ended)
		s.leave(hers, his)
		s.do(his, protocol.CommandResign)
		his.Close()
		for range 210 {
			s.join(ana, s.room(protocol.Options{})).Close()
		}
		s.isCalledTo(ana, "move, result won")
		followScreen(s.page("me", "lists", ana.Token), func(me screen.MeScreen) bool {
			return me.Own != nil && me.Own.Rooms[0].Room == old && me.Own.Rivals[0].Room == old
		})
		equal(s, decode[protocol.OwnRoomList](s.succeed(ana.Token, "GET", "me/rooms", "")).Rooms[0].Room, old)

		s.stayDownFor(call.ResultLifetime + time.Hour)
		s.isCalledTo(ana, "move")
	}, noRateLimits)
}

func TestOnlyAPersonalSocketKeepsASearchGoingOutsideItsRoom(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana := s.person("Ana")
		s.page("me", "lists", ana.Token).until("me_screen")
		code := s.match(ana, protocol.Options{})
		s.pass(time.Minute)
		differs(s, s.match(s.person("Bo"), protocol.Options{}), code)
		s.isCalledTo(ana, "")
	})
}
