package e2e

import (
	"strings"
	"testing"
	"time"

	"tttd/internal/testkit/harness"
	"tttd/protocol"
)

func TestAMatchsDeadlinesCountDownAndItsResultSaysWhatWasMissed(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D")
		round := tour.Begin().Matches
		waits, late := tour.Entrants[round[1].Players[0]], tour.Entrants[round[1].Players[1]]
		timeToCome := func() any {
			return dig(map[string]any(s.DialScreen("place", "tournament="+tour.Code+"&room="+*round[1].Room, "").Next()), "due_ms")
		}
		s.Join(waits, *round[1].Room)
		for _, left := range []time.Duration{3 * time.Minute, 2 * time.Minute} {
			harness.Near(s, timeToCome(), left)
			harness.Near(s, callsOf(s, late)[0].DueMS, left)
			s.Advance(time.Minute)
		}
		s.Restart()
		s.Advance(time.Second)
		harness.Near(s, timeToCome(), 3*time.Minute)

		leader, other := tour.JoinMatch(round[0])
		s.Play(leader, other, 0, 3, 1, 4, 2)
		s.Wait(other, harness.InGame(2))
		s.Play(other, nil, 4)
		harness.Near(s, other.State().DueMS, 3*time.Minute)
		tour.Manage("POST", "/pause", "")
		s.Advance(10 * time.Minute)
		harness.Equal(s, leader.State().DueMS, 0)
		harness.Equal(s, timeToCome(), nil)
		tour.Manage("POST", "/resume", "")
		leader.Close()
		other.Close()
		s.Advance(3*time.Minute - time.Second)
		harness.Near(s, s.RoomState(*round[0].Room).DueMS, time.Second)

		s.Advance(2 * time.Second)
		decided := harness.Decode[protocol.Tournament](s.Get(tour.Path)).Matches
		harness.Equal(s, decided[0].Decided+" "+decided[1].Decided, "stalled no_show")
		harness.Contains(s, s.Get("/api/v1/rooms/"+*round[0].Room).Body, `"missed":"move"`)
		harness.Contains(s, s.Get("/api/v1/rooms/"+*round[1].Room).Body, `"missed":"start"`)
	})
}

func TestAQuickMatchThatBothLeaveBeforeAMoveIsAborted(t *testing.T) {
	t.Parallel()
	for _, restarts := range []bool{false, true} {
		harness.OnFakeTime(t, func(s harness.Server) {
			ana, bo := s.NewClient("Ana"), s.NewClient("Bo")
			code := s.QuickMatch(ana, protocol.Options{})
			hers, his := s.Join(ana, code), s.Join(bo, s.QuickMatch(bo, protocol.Options{}))
			harness.Near(s, his.State().DueMS, 30*time.Second)
			hers.Close()
			his.Close()
			if restarts {
				s.Restart()
			}
			s.Advance(31 * time.Second)
			harness.Contains(s, s.API(ana.Token, "GET", "me/rooms", "").Body, `"reason":"aborted"`, `"your_turn":false`)
			s.Advance(10 * time.Second)
			harness.Equal(s, s.Metric("tttd_rooms"), 0)
		})
	}
}

func TestASearchLastsUntilItIsCancelledOrReplaced(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, classic, gomoku := s.NewClient("Ana"), protocol.Options{}, protocol.Options{Variant: protocol.Gomoku}
		first, second := s.QuickMatch(ana, classic), s.QuickMatch(ana, gomoku)
		harness.NotEqual(s, s.QuickMatch(s.NewClient("Bo"), classic), first)

		for range 2 {
			harness.Equal(s, s.API(ana.Token, "DELETE", "match", "").Status, 204)
		}
		harness.NotEqual(s, s.QuickMatch(s.NewClient("Cy"), gomoku), second)
		harness.Equal(s, strings.Count(s.API(ana.Token, "GET", "me/rooms", "").Body, `"room"`), 0)
	})
}

func TestNoShowsAndStallersBlockNothing(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		tour := s.CreateTournament(protocol.TournamentOptions{Format: protocol.RoundRobin}, "A", "B", "C", "D", "E", "F")
		round := tour.Begin().Matches
		tour.JoinMatch(round[0])
		tour.Join(tour.Entrants[round[1].Players[1]], *round[1].Room)
		s.Advance(15 * time.Minute)

		final := tour.Until(harness.TournamentOver)
		harness.Equal(s, *final.Matches[0].Winner, round[0].Players[1])
		harness.Equal(s, *final.Matches[1].Winner, round[1].Players[1])
		harness.Equal(s, final.Matches[2].Winner, nil)
		harness.Equal(s, final.Matches[2].Decided, protocol.DecidedByNoShow)
		harness.Equal(s, final.Matches[14].Decided, protocol.DecidedByWalkover)
	})
}

func TestAFlagFallsAfterACrashEvenIfNobodyReturns(t *testing.T) {
	t.Parallel()
	harness.OnFakeTime(t, func(s harness.Server) {
		ana, bo := s.JoinPair(s.CreateRoom(protocol.Options{Clock: &protocol.TimeControl{InitialMS: 2000}}))
		s.Play(ana, bo, 4)
		s.Crash()
		s.Start()
		s.Eventually("the flag falls", func() bool {
			result := harness.Decode[protocol.Game](s.Get("/api/v1/games/" + ana.State().GameID)).Result
			return result != nil && result.Reason == protocol.ReasonTimeout && result.Winner == protocol.O
		})
	})
}
