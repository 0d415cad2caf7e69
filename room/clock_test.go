package room_test

import (
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
)

var minuteClock = protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 1000}}

func TestTheClockStartsWithTheFirstMoveAndEndsTheGame(t *testing.T) {
	roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		time.Sleep(time.Hour)
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{O: 60_000, X: 60_000})
		ana.Must(roomtest.Move(4))
		time.Sleep(10 * time.Second)
		roomtest.Equal(tb, *tb.Watch("Vi").State().Clock, protocol.Clock{O: 60_000, X: 50_000, Running: protocol.X})
		bo.Must(roomtest.Move(0))
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{O: 60_000, X: 51_000, Running: protocol.O})

		time.Sleep(time.Minute - time.Millisecond)
		bo.SawEnding("", "")
		time.Sleep(time.Millisecond)
		ana.Try(roomtest.Move(8))
		bo.SawEnding(protocol.X, protocol.ReasonTimeout)
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{X: 51_000})
	})
}

func TestTheFlagFallsInAnEmptyRoom(t *testing.T) {
	roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(4))
		ana.Leave()
		bo.Leave()
		time.Sleep(2 * time.Minute)
		roomtest.Equal(tb, tb.Rooms.Len(), 0)
		roomtest.Equal(tb, tb.Store.EndedGames()[0].Result.Reason, protocol.ReasonTimeout)
	})
}

func TestNobodyIsChargedWhileTheRoomIsDownOrASeatIsEmpty(t *testing.T) {
	roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		ana.Must(roomtest.Move(4))
		time.Sleep(10 * time.Second)
		tb.Rooms.Unload()
		time.Sleep(time.Hour)
		ana = tb.Join("Ana")
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{O: 60_000, X: 50_000, Running: protocol.X})

		ana.Must(roomtest.Command(protocol.CommandStand))
		time.Sleep(time.Hour)
		ana.Must(roomtest.Command(protocol.CommandSit))
		roomtest.Equal(tb, ana.State().Clock.X, 50_000)
	})
}

func TestClocksAndAbsencesStandStillWithPlayTime(t *testing.T) {
	roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(4))
		bo.Leave()
		time.Sleep(50 * time.Second)

		resume := tb.PlayTime.Stop()
		tb.Rooms.ShowClocks()
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{O: 60_000, X: 10_000})
		time.Sleep(time.Hour)
		resume()
		tb.Rooms.ShowClocks()
		roomtest.Equal(tb, *ana.State().Clock, protocol.Clock{O: 60_000, X: 10_000, Running: protocol.X})
		if seat := ana.State().Seats.X; seat.Away {
			tb.Errorf("X is %+v, want them not yet away", *seat)
		}

		time.Sleep(10*time.Second - time.Millisecond)
		ana.SawEnding("", "")
		time.Sleep(time.Millisecond)
		ana.SawEnding(protocol.O, protocol.ReasonTimeout)
		if endedAt := *tb.Store.EndedGames()[0].EndedAt; !endedAt.Equal(time.Now()) {
			tb.Errorf("the game ended at %v, want the real time %v", endedAt, time.Now())
		}
	})
}

func TestAClockCarriesOnFromAFailedCommit(t *testing.T) {
	roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(4))
		time.Sleep(10 * time.Second)
		tb.Store.Set(roomtest.StoreDown)
		bo.Gets(protocol.CodeUnavailable, roomtest.Move(0))
		time.Sleep(time.Hour + time.Millisecond)
		tb.Store.Set(roomtest.NoFault)
		bo.Must(roomtest.Move(0))
		roomtest.Equal(tb, ana.State().Clock.X, 51_000)
	})
}

func TestATakebackPutsTheClocksAsTheyWere(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Clock: &protocol.TimeControl{InitialMS: 60_000, IncrementMS: 5000}}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		var before []protocol.Clock
		for ply, cell := range []int{4, 0, 8, 2} {
			before = append(before, *ana.State().Clock)
			time.Sleep(time.Duration(ply) * time.Second)
			[]*roomtest.Visitor{ana, bo}[ply%2].Must(roomtest.Move(cell))
		}
		time.Sleep(2 * time.Second)
		tb.Rooms.Unload()
		ana, bo = tb.Pair()
		bo.Must(askTakeback)
		ana.Must(acceptTakeback)
		roomtest.Equal(tb, *ana.State().Clock, before[3])
		bo.Must(askTakeback)
		ana.Must(acceptTakeback)
		roomtest.Equal(tb, *ana.State().Clock, before[1])
		ana.Must(askTakeback)
		bo.Must(acceptTakeback)
		roomtest.Equal(tb, *ana.State().Clock, before[0])
	})
}
