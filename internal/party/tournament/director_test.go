package tournament

import (
	"context"
	"fmt"
	"net/netip"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"tttd/internal/people/player"
	"tttd/internal/process/gate"
	"tttd/internal/storage/hub"
	"tttd/internal/storage/store"
	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

const (
	noShowTime, pauseTime = 3 * time.Minute, 6 * time.Second
	day                   = 24 * time.Hour
)

var organiser = testbed.Caller("organiser")

// A fixture is a started tournament whose lot is the order p0, p1 and so on.
type fixture struct {
	*testbed.Bed
	service *Service
	code    string
}

func begin(b *testbed.Bed, format protocol.Format, entrants int) fixture {
	return beginWith(b, protocol.TournamentOptions{Format: format}, entrants)
}

func beginWith(b *testbed.Bed, options protocol.TournamentOptions, entrants int) fixture {
	e := fixture{Bed: b, service: serviceOn(b)}
	e.code = testbed.Must(e.service.Create(b.Context(), organiser, options))
	b.OK(e.service.update(b.Context(), e.code, func(r *record) error {
		for i := range entrants {
			b.OK(r.enter(fmt.Sprint("p", i)))
		}
		return r.start()
	}))
	return e
}

// direct is a server's start: it knows nothing but what is stored.
func (e fixture) direct(events *hub.Hub) (stop func()) {
	return e.Go(func(ctx context.Context) { serviceOn(e.Bed).Direct(ctx, events, testbed.RealTime) })
}

func (e fixture) now() protocol.Tournament { return testbed.Must(e.service.Get(e.Context(), e.code)) }

func (e fixture) room(match int) string { return *e.now().Matches[match-1].Room }

func (e fixture) checkDecided(match int, want protocol.Decision) {
	e.Helper()
	testbed.Equal(e, fmt.Sprint("match ", match), e.now().Matches[match-1].Decided, want)
}

func TestEachDeadlineIsMetOnTimeWithNoSweep(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.RoundRobin, 4)
		e.direct(b.Hub)
		played := e.now().Matches[0]
		b.Pass(time.Minute)
		for _, id := range played.Players {
			b.Act(*played.Room, id, protocol.CommandSit)
		}
		b.Act(*played.Room, played.Players[0], protocol.CommandResign)

		b.Pass(pauseTime - time.Second)
		testbed.Equal(b, "the game before the pause is over", b.Stored(*played.Room).Game.Number, 1)
		b.Pass(time.Second)
		testbed.Equal(b, "the game after it", b.Stored(*played.Room).Game.Number, 2)

		b.Pass(noShowTime - time.Minute - pauseTime - time.Second)
		e.checkDecided(2, "")
		b.OK(b.Registry.Act(b.Context(), *played.Room, played.Players[1], protocol.Command{Type: protocol.CommandMove, Cell: new(4)}))
		b.Pass(time.Second)
		e.checkDecided(2, protocol.DecidedByNoShow)

		// The move gave the other player a whole time of their own.
		b.Pass(noShowTime - 2*time.Second)
		e.checkDecided(1, "")
		b.Pass(time.Second)
		testbed.Equal(b, "the winner against a staller", *e.now().Matches[0].Winner, played.Players[1])
		testbed.Equal(b, "the round during the pause", e.now().Round, 1)
		b.Pass(pauseTime)
		testbed.Equal(b, "the round after it", e.now().Round, 2)
	})
}

func TestStuckRoomsDelayNothingElse(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e, other := begin(b, protocol.RoundRobin, 8), begin(b, protocol.Knockout, 2)
		stuck := []string{e.room(1), e.room(2), e.room(3)}
		for i, code := range stuck {
			b.Rooms.SetStuck(code, true)
			b.OK(e.service.Settle(b.Context(), e.code, organiser, i+1, ""))
		}
		e.direct(b.Hub)
		b.Pass(noShowTime)
		e.checkDecided(4, protocol.DecidedByNoShow)
		other.checkDecided(1, protocol.DecidedByNoShow)
		b.Pass(pauseTime)
		testbed.Equal(b, "the round", e.now().Round, 2)

		b.Rooms.SetStuck(stuck[0], false)
		b.Pass(orderTimeout + restAfterFailure)
		testbed.Equal(b, "the room that came back", b.Stored(stuck[0]).Status(), protocol.StatusFinished)
	})
}

func TestPlayersOfARoomThatCouldNotBeReachedGetTheirTimeAgain(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Knockout, 2)
		b.Rooms.SetStuck(e.room(1), true)
		e.direct(b.Hub)
		b.Pass(noShowTime + 10*time.Second)
		b.Rooms.SetStuck(e.room(1), false)
		b.Pass(noShowTime - 10*time.Second)
		e.checkDecided(1, "")
		b.Pass(10 * time.Second)
		e.checkDecided(1, protocol.DecidedByNoShow)
	})
}

func TestAMatchWhoseRoomIsDamagedStartsAfreshAndADamagedTournamentStopsNoOther(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e, damaged := begin(b, protocol.Swiss, 6), begin(b, protocol.Swiss, 2)
		before := e.now().Matches
		b.Exec(`UPDATE rooms SET record = '{"code":' WHERE code = ?`, *before[0].Room)
		b.Exec(`UPDATE rooms SET moved = '{"game":{"moves":[4,4]}}' WHERE code = ?`, *before[1].Room)
		b.Exec(`UPDATE matches SET record = '{"players":[7,8]}' WHERE tournament = ?`, damaged.code)
		e.direct(b.Hub)
		b.Pass(0)
		for i, wantKept := range []bool{false, false, true} {
			testbed.Equal(b, fmt.Sprint("match ", i+1, " kept its room"), e.room(i+1) == *before[i].Room, wantKept)
		}
		b.Pass(noShowTime)
		e.checkDecided(1, protocol.DecidedByNoShow)
	})
}

func TestDeletingCanBeRepeatedAndStrandsNoRoom(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Swiss, 4)
		stuck, reachable := e.room(1), e.room(2)
		b.Rooms.SetStuck(stuck, true)
		remove := func(who player.Caller) protocol.Code {
			return protocol.CodeOf(e.service.Delete(b.Context(), e.code, who))
		}
		expire := func() {
			b.OK(b.Store.Expire(b.Context(), time.Now().Add(2*day), store.Lifetimes{DeletedTournaments: DeletedLifetime}))
		}
		stranger := testbed.Caller("p0")

		testbed.Equal(b, "by a stranger", remove(stranger), protocol.CodeForbidden)
		testbed.Equal(b, "the first time", remove(organiser), "")
		testbed.Equal(b, "the reachable rooms that are left", len(testbed.Must(b.Store.Rooms(b.Context(), []string{reachable}))), 0)
		testbed.Equal(b, "reading it", protocol.CodeOf(e.service.Find(b.Context(), e.code)), protocol.CodeNotFound)
		expire()
		testbed.Equal(b, "the second time", remove(organiser), "")
		testbed.Equal(b, "by a stranger afterwards", remove(stranger), protocol.CodeNotFound)

		b.Rooms.SetStuck(stuck, false)
		e.direct(b.Hub)
		b.Pass(0)
		testbed.Equal(b, "the stuck room is closed after a restart", b.Stored(stuck).Closed, true)
		expire()
		testbed.Equal(b, "once it has expired", remove(organiser), protocol.CodeNotFound)
	})
}

func TestDeletingKeepsOnlyRoomsInWhichAPersonHasMoved(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := fixture{Bed: b, service: serviceOn(b)}
		e.code = testbed.Must(e.service.Create(b.Context(), organiser, protocol.TournamentOptions{Format: protocol.Swiss, GamesPerMatch: 10}))
		nameOf := map[string]string{}
		for _, name := range []string{"Ana", "Bo", "Cy", "Di"} {
			nameOf[testbed.ID(name)] = name
			b.OK(e.service.Enter(b.Context(), e.code, testbed.Caller(testbed.ID(name)), protocol.Entry{}, func() error { return nil }))
		}
		b.OK(e.service.Start(b.Context(), e.code, organiser, 0))
		e.direct(b.Hub)
		unplayed, played := e.room(1), e.room(2)
		for _, match := range e.now().Matches {
			for _, id := range match.Players {
				b.Join(*match.Room, nameOf[id])
			}
		}
		b.Pass(time.Second)
		opener := b.Stored(played).Seats.Of(b.Stored(played).Opener()).Player
		b.OK(b.Registry.Act(b.Context(), played, opener, protocol.Command{Type: protocol.CommandMove, Cell: new(4)}))
		for _, code := range []string{unplayed, played} {
			b.Act(code, b.Stored(code).Seats.O.Player, protocol.CommandResign)
			b.Pass(10 * time.Second)
			testbed.Equal(b, "the game after a resignation", b.Stored(code).Game.Number, 2)
		}

		b.OK(e.service.Delete(b.Context(), e.code, organiser))
		left := testbed.Must(b.Store.Rooms(b.Context(), []string{unplayed, played}))
		testbed.Equal(b, "the rooms that are left", len(left), 1)
		testbed.Equal(b, "the room that is left", left[0].Code, played)
	})
}

func TestARequestHoldsNoPlaceAtTheGateWhileARoomIsStuck(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e, turns, job := begin(b, protocol.Swiss, 2), gate.New(), gate.Job{WantedBy: []netip.Addr{{}}}
		b.Rooms.SetStuck(e.room(1), true)
		for range runtime.GOMAXPROCS(0) {
			b.Go(func(ctx context.Context) {
				_ = turns.Do(ctx, job, func(ctx context.Context) error { return e.service.Pause(ctx, e.code, organiser, true) })
			})
		}
		b.Pass(0)
		asked := time.Now()
		b.OK(turns.Do(b.Context(), job, func(context.Context) error { return nil }))
		testbed.Equal(b, "another request's wait", time.Since(asked), 0)
	})
}

func draftOf(first *record) head {
	return head{Status: store.TournamentDraft, Settings: first.Settings, Entrants: []entrant{{Player: "p0"}, {Player: "p1"}}, PlayOffOf: first.Code}
}

func TestAfterACrashAPlayOffStartsOnlyIfItWasLinked(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Swiss, 2)
		b.OK(e.service.Conclude(b.Context(), e.code, organiser))
		finished := testbed.Must(e.service.load(b.Context(), e.code))
		unlinked := testbed.Must(e.service.create(b.Context(), draftOf(finished)))
		linked := testbed.Must(e.service.linkDraft(b.Context(), finished, draftOf(finished)))

		e.direct(b.Hub)
		b.Pass(time.Second)
		testbed.Equal(b, "the linked one", testbed.Must(e.service.Get(b.Context(), linked)).Status, protocol.TournamentRunning)
		testbed.Equal(b, "the other", protocol.CodeOf(e.service.Find(b.Context(), unlinked)), protocol.CodeNotFound)
	})
}

func TestAPlayOffIsNotLinkedToATournamentThatHasJustReopened(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Knockout, 2)
		e.direct(b.Hub)
		b.OK(e.service.Withdraw(b.Context(), e.code, organiser, "p0"))
		b.Pass(time.Minute)
		finished, _, err := e.service.loadCandidates(b.Context(), e.code, organiser)
		b.OK(err)
		b.OK(e.service.Unbar(b.Context(), e.code, organiser, "p0"))

		_, err = e.service.linkDraft(b.Context(), finished, draftOf(finished))
		testbed.Equal(b, "the answer", protocol.CodeOf(err), protocol.CodeConflict)
		testbed.Equal(b, "the link", testbed.Must(e.service.load(b.Context(), e.code)).PlayOff, "")
	})
}

func TestATournamentThatNobodyTouchesForThirtyDaysEnds(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Knockout, 4)
		code := e.room(1)
		b.OK(e.service.Pause(b.Context(), e.code, organiser, true))
		e.direct(b.Hub)
		b.Pass(29 * day)
		b.OK(b.Store.Expire(b.Context(), time.Now(), store.Lifetimes{UnplayedRooms: day}))
		b.OK(e.service.Rename(b.Context(), e.code, organiser, "p0", "Ana"))
		b.Pass(30*day - time.Second)
		testbed.Equal(b, "the status 30 days after a touch", e.now().Status, protocol.TournamentRunning)
		testbed.Equal(b, "the room of a paused match", e.room(1), code)

		b.Pass(time.Second)
		ended := e.now()
		testbed.Equal(b, "the end", fmt.Sprint(ended.Status, ended.Abandoned, ended.Round, ended.Rounds, ended.Standings[0].Points), "finishedtrue 1 2 0")
		testbed.Equal(b, "its room is closed", b.Stored(code).Closed, true)
	})
}

func TestAServerThatWasOffForAYearLeavesTimeToResume(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Swiss, 2)
		b.OK(e.service.Pause(b.Context(), e.code, organiser, true))
		b.Pass(365 * day)
		e.direct(b.Hub)
		b.Pass(timeToResume - time.Second)
		testbed.Equal(b, "abandoned within the hour", e.now().Abandoned, false)
		b.Pass(time.Second)
		testbed.Equal(b, "abandoned after it", e.now().Abandoned, true)
	})
}

func TestAResultWritesOnlyItsMatchInAnyRound(t *testing.T) {
	r := started(t, protocol.TournamentOptions{Format: protocol.RoundRobin}, protocol.MaxEntrants)
	for r.Round <= 121 {
		before, index := r.clone(), len(r.Matches)-1
		r.countGame(index, 1, game{})
		r.countGame(index, 2, game{})
		if row := r.rowSince(before); row.Head != "" || len(row.Matches) != 1 || row.Matches[0].Number != index+1 {
			t.Fatalf("round %d wrote a head of %d bytes and %d matches, want only match %d", r.Round, len(row.Head), len(row.Matches), index+1)
		}
		r.nextRound()
	}
}

func TestAMatchThatWaitsDoesNotBeginDuringAPause(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Knockout, 2)
		e.direct(b.Hub)
		b.OK(e.service.Pause(b.Context(), e.code, organiser, true))
		code := e.sitDown()
		b.Pass(time.Hour)
		testbed.Equal(b, "the room in the pause", b.Stored(code).Status(), protocol.StatusWaiting)
		b.OK(e.service.Pause(b.Context(), e.code, organiser, false))
		b.Pass(0)
		testbed.Equal(b, "the room after it", b.Stored(code).Status(), protocol.StatusPlaying)
	})
}

func serviceOn(b *testbed.Bed) *Service {
	return NewService(NewRecords(b.Store, b.People.Directory), b.Rooms, b.People.Presence, b.Logger)
}

func TestGamesWithLongOpeningsBeginOnlySoFast(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		opening := make([]int, 320)
		for cell := range opening {
			opening[cell] = cell
		}
		e := beginWith(b, protocol.TournamentOptions{
			GamesPerMatch: 100, PauseMS: new(int64(0)), Openings: protocol.Openings{List: []protocol.Moves{{Cells: opening}}},
			Options: protocol.Options{Variant: protocol.Custom, Width: 20, Height: 20, K: 20},
		}, 2)
		e.direct(b.Hub)
		code := e.sitDown()
		for began := time.Now(); time.Since(began) < 2*time.Second; b.Pass(10 * time.Millisecond) {
			if b.Stored(code).Game.Result == nil {
				b.OK(b.Registry.Act(b.Context(), code, "p0", protocol.Command{Type: protocol.CommandResign}))
			}
		}
		if games := b.Stored(code).Game.Number; games < 20 || games > 35 {
			t.Errorf("%d games began in two seconds, want about 28", games)
		}
	})
}

// buggyRooms panics at the first order, and at the first room that it is to make.
type buggyRooms struct {
	Rooms
	ordered, created atomic.Bool
}

func (r *buggyRooms) Order(ctx context.Context, code string, order room.Order) error {
	if !r.ordered.Swap(true) {
		panic("a bug")
	}
	return r.Rooms.Order(ctx, code, order)
}

func (r *buggyRooms) Create(ctx context.Context, setup room.Setup) (string, error) {
	if !r.created.Swap(true) {
		panic("a bug")
	}
	return r.Rooms.Create(ctx, setup)
}

func TestADirectorOutlastsPanics(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		e := begin(b, protocol.Knockout, 4)
		e.service.anyRoom = &buggyRooms{Rooms: b.Rooms}
		b.Go(func(ctx context.Context) { e.service.Direct(ctx, b.Hub, testbed.RealTime) })
		b.Pass(4 * noShowTime)
		testbed.Equal(b, "the status", e.now().Status, protocol.TournamentFinished)
	})
}
