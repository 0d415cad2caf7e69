package room_test

import (
	"testing"
	"time"

	"tttd/protocol"
)

var minuteClock = protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}

func TestTheClockStartsWithTheFirstMoveAndEndsTheGame(t *testing.T) {
	atTable(t, minuteClock, func(tb *table) {
		ana, bo := tb.pair()
		time.Sleep(time.Hour)
		equal(tb, *ana.state().Clock, protocol.Clock{O: 60_000, X: 60_000})
		ana.must(move(4))
		time.Sleep(10 * time.Second)
		equal(tb, *tb.watch("Vi").state().Clock, protocol.Clock{O: 60_000, X: 50_000, Running: protocol.X})
		bo.must(move(0))
		equal(tb, *ana.state().Clock, protocol.Clock{O: 60_000, X: 51_000, Running: protocol.O})

		time.Sleep(time.Minute - time.Millisecond)
		bo.sawEnding("", "")
		time.Sleep(time.Millisecond)
		ana.try(move(8))
		bo.sawEnding(protocol.X, protocol.ReasonTimeout)
		equal(tb, *ana.state().Clock, protocol.Clock{X: 51_000})
	})
}

func TestTheFlagFallsInAnEmptyRoom(t *testing.T) {
	atTable(t, minuteClock, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(move(4))
		ana.Leave()
		bo.Leave()
		time.Sleep(2 * time.Minute)
		equal(tb, tb.rooms.Len(), 0)
		equal(tb, tb.store.endedGames()[0].Result.Reason, protocol.ReasonTimeout)
	})
}

func TestNobodyIsChargedWhileTheRoomIsDownOrASeatIsEmpty(t *testing.T) {
	atTable(t, minuteClock, func(tb *table) {
		ana, _ := tb.pair()
		ana.must(move(4))
		time.Sleep(10 * time.Second)
		tb.rooms.Unload()
		time.Sleep(time.Hour)
		ana = tb.join("Ana")
		equal(tb, *ana.state().Clock, protocol.Clock{O: 60_000, X: 50_000, Running: protocol.X})

		ana.must(command(protocol.CommandStand))
		time.Sleep(time.Hour)
		ana.must(command(protocol.CommandSit))
		equal(tb, ana.state().Clock.X, 50_000)
	})
}

func TestClocksAndAbsencesStandStillWithPlayTime(t *testing.T) {
	atTable(t, minuteClock, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(move(4))
		bo.Leave()
		time.Sleep(50 * time.Second)

		resume := tb.playTime.stop()
		tb.rooms.ShowClocks()
		equal(tb, *ana.state().Clock, protocol.Clock{O: 60_000, X: 10_000})
		time.Sleep(time.Hour)
		resume()
		tb.rooms.ShowClocks()
		equal(tb, *ana.state().Clock, protocol.Clock{O: 60_000, X: 10_000, Running: protocol.X})
		if seat := ana.state().Seats.X; seat.Away {
			tb.Errorf("X is %+v, want them not yet away", *seat)
		}

		time.Sleep(10*time.Second - time.Millisecond)
		ana.sawEnding("", "")
		time.Sleep(time.Millisecond)
		ana.sawEnding(protocol.O, protocol.ReasonTimeout)
		if endedAt := *tb.store.endedGames()[0].EndedAt; !endedAt.Equal(time.Now()) {
			tb.Errorf("the game ended at %v, want the real time %v", endedAt, time.Now())
		}
	})
}

func TestAClockCarriesOnFromAFailedCommit(t *testing.T) {
	atTable(t, minuteClock, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(move(4))
		time.Sleep(10 * time.Second)
		tb.store.set(storeDown)
		bo.gets(protocol.CodeUnavailable, move(0))
		time.Sleep(time.Hour + time.Millisecond)
		tb.store.set(noFault)
		bo.must(move(0))
		equal(tb, ana.state().Clock.X, 51_000)
	})
}

func TestATakebackPutsTheClocksAsTheyWere(t *testing.T) {
	atTable(t, protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 5000}}, func(tb *table) {
		ana, bo := tb.pair()
		var before []protocol.Clock
		for ply, cell := range []int{4, 0, 8, 2} {
			before = append(before, *ana.state().Clock)
			time.Sleep(time.Duration(ply) * time.Second)
			[]*visitor{ana, bo}[ply%2].must(move(cell))
		}
		time.Sleep(2 * time.Second)
		tb.rooms.Unload()
		ana, bo = tb.pair()
		bo.must(askTakeback)
		ana.must(acceptTakeback)
		equal(tb, *ana.state().Clock, before[3])
		bo.must(askTakeback)
		ana.must(acceptTakeback)
		equal(tb, *ana.state().Clock, before[1])
		ana.must(askTakeback)
		bo.must(acceptTakeback)
		equal(tb, *ana.state().Clock, before[0])
	})
}
