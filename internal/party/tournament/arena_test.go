package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tttd/internal/party/arena"
	"tttd/internal/party/tournament/pairing"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
)

// toPair is long enough for an arena to notice who is there.
const toPair = 3 * arena.LookEvery

// withArena runs a test in a started arena of five minutes, whose entrants are all present.
func withArena(t *testing.T, names string, test func(e fixture, phones map[string]*testbed.Visitor)) {
	t.Helper()
	testbed.Run(t, func(b *testbed.Bed) {
		e := fixture{Bed: b, service: serviceOn(b)}
		options := protocol.TournamentOptions{Format: protocol.Arena, DurationMS: (5 * time.Minute).Milliseconds()}
		e.code = testbed.Must(e.service.Create(b.Context(), organiser, options))
		b.OK(e.service.Start(b.Context(), e.code, organiser, 0))
		phones := map[string]*testbed.Visitor{}
		for name := range strings.FieldsSeq(names) {
			phones[name] = e.arrive(name)
		}
		test(e, phones)
	})
}

func (e fixture) arrive(name string) *testbed.Visitor {
	e.OK(e.service.Enter(e.Context(), e.code, testbed.Caller(testbed.ID(name)), protocol.Entry{}, func() error { return e.People.Keep(testbed.ID(name), name) }))
	return e.Join("", name)
}

func (e fixture) standingOf(name string) protocol.Standing {
	standings := e.now().Standings
	return standings[slices.IndexFunc(standings, func(s protocol.Standing) bool { return s.Name == name })]
}

// sitDown brings both players to the newest match, and returns its room.
func (e fixture) sitDown() string {
	matches := e.now().Matches
	m := matches[len(matches)-1]
	for _, id := range m.Players {
		e.Act(*m.Room, id, protocol.CommandSit)
	}
	return *m.Room
}

func (e fixture) checkMatches(when string, want int) {
	e.Helper()
	testbed.Equal(e, "the matches "+when, len(e.now().Matches), want)
}

func TestAnArenaPairsWhoeverIsPresentAndFree(t *testing.T) {
	withArena(t, "Ana Bo Cy", func(e fixture, phones map[string]*testbed.Visitor) {
		rest := func(resting bool) {
			e.OK(e.service.Rest(e.Context(), e.code, testbed.Caller(testbed.ID("Bo")), testbed.ID("Bo"), resting))
		}
		phones["Cy"].Leave()
		rest(true)
		e.direct(e.Hub)
		e.Pass(time.Minute)
		e.checkMatches("while one is away and one rests", 0)

		rest(false)
		e.Pass(toPair)
		e.Act(e.sitDown(), testbed.ID("Bo"), protocol.CommandResign)
		e.Pass(pauseTime - time.Second)
		e.checkMatches("during the pause", 1)

		e.arrive("Di")
		e.Pass(time.Second + toPair)
		if matches := e.now().Matches; len(matches) != 2 || !slices.Contains(matches[1].Players, testbed.ID("Di")) {
			t.Errorf("got %s, want the latecomer in the second match, and no rematch", protocol.Encode(matches))
		}
		testbed.Equal(t, "Ana's points", e.standingOf("Ana").Points, 2)
	})
}

func TestWhoeverIsCalledAndDoesNotComeLosesNothingAndSoonRests(t *testing.T) {
	withArena(t, "Ana Bo", func(e fixture, _ map[string]*testbed.Visitor) {
		e.direct(e.Hub)
		for absence := 1; absence <= arena.AbsencesToRest; absence++ {
			e.Pass(toPair)
			e.Act(e.room(absence), testbed.ID("Ana"), protocol.CommandSit)
			e.Pass(arena.TimeToCome + arena.RestAfterAbsence)
		}
		e.Pass(time.Minute)
		e.checkMatches("once Bo rests", arena.AbsencesToRest)
		bo := e.standingOf("Bo")
		testbed.Equal(t, "Bo's rest and losses, and Ana's points", fmt.Sprint(bo.Resting, bo.Losses, bo.ForfeitsLost, e.standingOf("Ana").Points), "true 0 0 0")
	})
}

func TestADrawAgreedAtOnceScoresNothingAndAStallerLoses(t *testing.T) {
	withArena(t, "Ana Bo", func(e fixture, _ map[string]*testbed.Visitor) {
		e.direct(e.Hub)
		e.Pass(toPair)
		code := e.sitDown()
		e.OK(e.Registry.Act(e.Context(), code, testbed.ID("Ana"), protocol.Command{Type: protocol.CommandOffer, Kind: protocol.OfferDraw}))
		e.OK(e.Registry.Act(e.Context(), code, testbed.ID("Bo"), protocol.Command{Type: protocol.CommandAccept, Kind: protocol.OfferDraw}))
		e.Pass(pauseTime + toPair)
		testbed.Equal(t, "the leader's points", e.now().Standings[0].Points, 0)

		e.sitDown()
		e.Pass(31 * time.Second)
		now := e.now()
		testbed.Equal(t, "the second game's opener", now.Matches[1].Players[0], now.Matches[0].Players[1])
		testbed.Equal(t, "the leader and their points", fmt.Sprint(now.Standings[0].Player, now.Standings[0].Points), now.Matches[1].Players[1]+"2")
	})
}

func TestAGameInPlayAtTheEndIsFinishedAndCounts(t *testing.T) {
	withArena(t, "Ana", func(e fixture, _ map[string]*testbed.Visitor) {
		e.direct(e.Hub)
		e.Pass(5*time.Minute - 10*time.Second)
		e.arrive("Bo")
		e.Pass(toPair)
		code := e.sitDown()
		e.Pass(20 * time.Second)
		now := e.now()
		testbed.Equal(t, "the status, time left and entries", fmt.Sprint(now.Status, *now.LeftMS, now.TakesEntries), "running0 false")

		e.Act(code, testbed.ID("Ana"), protocol.CommandResign)
		e.Pass(toPair)
		testbed.Equal(t, "the champion", *e.now().Champion, testbed.ID("Bo"))
	})
}

func TestNeitherAPauseNorAStoppedServerUsesUpAnArenasTime(t *testing.T) {
	withArena(t, "Ana", func(e fixture, _ map[string]*testbed.Visitor) {
		checkLeft := func(when string, want time.Duration) {
			t.Helper()
			if got := time.Duration(*e.now().LeftMS) * time.Millisecond; (got - want).Abs() > arena.StoreTimeEvery+time.Second {
				t.Errorf("the time left %s: got %v, want about %v", when, got, want)
			}
		}
		stop := e.direct(e.Hub)
		e.Pass(time.Minute)
		e.OK(e.service.Pause(e.Context(), e.code, organiser, true))
		e.arrive("Bo")
		e.Pass(time.Hour)
		e.checkMatches("in a pause", 0)
		checkLeft("after a pause", 4*time.Minute)

		e.OK(e.service.Pause(e.Context(), e.code, organiser, false))
		e.Pass(time.Minute)
		stop()
		e.Pass(time.Hour)
		e.direct(e.Hub)
		e.Pass(time.Minute)
		checkLeft("after a restart", 2*time.Minute)
	})
}

func TestAServerThatTakesOverDoesNotBeginThePauseAgain(t *testing.T) {
	withArena(t, "Ana Bo", func(e fixture, _ map[string]*testbed.Visitor) {
		stop := e.direct(e.Hub)
		e.Pass(toPair)
		e.Act(e.sitDown(), testbed.ID("Bo"), protocol.CommandResign)
		e.Pass(time.Second)
		stop()
		e.Pass(3 * time.Second)
		e.direct(e.Hub)
		e.Pass(toPair)
		e.checkMatches("just after", 2)
	})
}

func TestWhoeverHasPlayedAndLostRanksAboveThoseWhoNeverCame(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.Arena}, 4)
	r.Matches = append(r.Matches, &match{Round: 1, Players: pairing.Pair{2, 3}, Came: [2]bool{true, true}})
	r.countGame(0, 1, game{Winner: 0})
	testbed.Equal(t, "the second in the table", r.rank()[1].Entrant, 3)
}

func TestAGameThatEndsAsSomebodyLeavesIsExportedAsItScored(t *testing.T) {
	for leavesFirst, wantWinner := range map[bool]string{false: "Ana", true: "Bo"} {
		withArena(t, "Ana Bo", func(e fixture, _ map[string]*testbed.Visitor) {
			stop := e.direct(e.Hub)
			e.Pass(toPair)
			code := e.sitDown()
			stop()
			actions := []func(){
				func() { e.Act(code, testbed.ID("Bo"), protocol.CommandResign) },
				func() {
					e.OK(e.service.Withdraw(e.Context(), e.code, testbed.Caller(testbed.ID("Ana")), testbed.ID("Ana")))
				},
			}
			if leavesFirst {
				slices.Reverse(actions)
			}
			actions[0]()
			actions[1]()
			var exported []string
			e.OK(e.service.EachGame(e.Context(), e.code, func(g protocol.MatchGame) error {
				exported = append(exported, fmt.Sprint(g.Players.Of(g.Result.Winner).Name, g.Counted))
				return nil
			}))
			testbed.Equal(t, "the export and the winner's points", fmt.Sprint(exported, e.standingOf(wantWinner).Points), "["+wantWinner+"true] 2")
		})
	}
}
