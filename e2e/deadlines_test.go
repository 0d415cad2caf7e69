package e2e

import (
	"strings"
	"testing"
	"time"

	"tttd/protocol"
)

// near allows for the little fake time that the store's batches and the feeds' pace take.
func near(t testing.TB, gotMS any, want time.Duration) {
	t.Helper()
	var got time.Duration
	switch ms := gotMS.(type) {
	case int64:
		got = time.Duration(ms) * time.Millisecond
	case float64:
		got = time.Duration(ms) * time.Millisecond
	}
	if (got - want).Abs() > 2*time.Second {
		t.Errorf("got %v left, want %v", got, want)
	}
}

func (s site) state(code string) protocol.State {
	return decode[protocol.State](s.get("/api/v1/rooms/" + code))
}

func TestAMatchsDeadlinesCountDownAndItsResultSaysWhatWasMissed(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D")
		round := e.begin().Matches
		waits, late := e.entrants[round[1].Players[0]], e.entrants[round[1].Players[1]]
		timeToCome := func() any {
			return dig(map[string]any(s.page("place", "tournament="+e.code+"&room="+*round[1].Room, "").next()), "due_ms")
		}
		s.join(waits, *round[1].Room)
		for _, left := range []time.Duration{3 * time.Minute, 2 * time.Minute} {
			near(s, timeToCome(), left)
			near(s, s.callsOf(late)[0].DueMS, left)
			s.pass(time.Minute)
		}
		s.restart()
		s.pass(time.Second)
		near(s, timeToCome(), 3*time.Minute)

		leader, other := e.attend(round[0])
		s.play(leader, other, 0, 3, 1, 4, 2)
		s.wait(other, inGame(2))
		s.play(other, nil, 4)
		near(s, other.State().DueMS, 3*time.Minute)
		e.manage("POST", "/pause", "")
		s.pass(10 * time.Minute)
		equal(s, leader.State().DueMS, 0)
		equal(s, timeToCome(), nil)
		e.manage("POST", "/resume", "")
		leader.Close()
		other.Close()
		s.pass(3*time.Minute - time.Second)
		near(s, s.state(*round[0].Room).DueMS, time.Second)

		s.pass(2 * time.Second)
		decided := decode[protocol.Tournament](s.get(e.path)).Matches
		equal(s, decided[0].Decided+" "+decided[1].Decided, "stalled no_show")
		contains(s, s.get("/api/v1/rooms/"+*round[0].Room).body, `"missed":"move"`)
		contains(s, s.get("/api/v1/rooms/"+*round[1].Room).body, `"missed":"start"`)
	})
}

func TestAQuickMatchThatBothLeaveBeforeAMoveIsAborted(t *testing.T) {
	t.Parallel()
	for _, restarts := range []bool{false, true} {
		onBed(t, func(s site) {
			ana, bo := s.person("Ana"), s.person("Bo")
			code := s.match(ana, protocol.Options{})
			hers, his := s.join(ana, code), s.join(bo, s.match(bo, protocol.Options{}))
			near(s, his.State().DueMS, 30*time.Second)
			hers.Close()
			his.Close()
			if restarts {
				s.restart()
			}
			s.pass(31 * time.Second)
			contains(s, s.ask(ana.Token, "GET", "me/rooms", "").body, `"reason":"aborted"`, `"your_turn":false`)
			s.pass(10 * time.Second)
			equal(s, s.metric("tttd_rooms"), 0)
		})
	}
}

func TestASearchLastsUntilItIsCancelledOrReplaced(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, classic, gomoku := s.person("Ana"), protocol.Options{}, protocol.Options{Variant: protocol.Gomoku}
		first, second := s.match(ana, classic), s.match(ana, gomoku)
		differs(s, s.match(s.person("Bo"), classic), first)

		for range 2 {
			equal(s, s.ask(ana.Token, "DELETE", "match", "").status, 204)
		}
		differs(s, s.match(s.person("Cy"), gomoku), second)
		equal(s, strings.Count(s.ask(ana.Token, "GET", "me/rooms", "").body, `"room"`), 0)
	})
}

func TestNoShowsAndStallersBlockNothing(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		e := s.organise(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D", "E", "F")
		round := e.begin().Matches
		e.attend(round[0])
		e.join(e.entrants[round[1].Players[1]], *round[1].Room)
		s.pass(15 * time.Minute)

		final := e.until(over)
		equal(s, *final.Matches[0].Winner, round[0].Players[1])
		equal(s, *final.Matches[1].Winner, round[1].Players[1])
		equal(s, final.Matches[2].Winner, nil)
		equal(s, final.Matches[2].Decided, protocol.DecidedByNoShow)
		equal(s, final.Matches[14].Decided, protocol.DecidedByWalkover)
	})
}

func TestAFlagFallsAfterACrashEvenIfNobodyReturns(t *testing.T) {
	t.Parallel()
	onBed(t, func(s site) {
		ana, bo := s.pair(s.room(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 2000}}))
		s.play(ana, bo, 4)
		s.crash()
		s.startServer()
		s.eventually("the flag falls", func() bool {
			result := decode[protocol.Game](s.get("/api/v1/games/" + ana.State().GameID)).Result
			return result != nil && result.Reason == protocol.ReasonTimeout && result.Winner == protocol.O
		})
	})
}
