package room_test

import (
	"testing"
	"time"

	"tttd/protocol"
	"tttd/room"
)

func TestNothingIsToldUntilItIsStored(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		tb.store.set(storeDown)
		ana.gets(protocol.CodeUnavailable, move(4))
		time.Sleep(time.Minute)
		ana.gets(protocol.CodeUnavailable, move(4))
		equal(tb, bo.state().Ply, 0)

		tb.store.set(noFault)
		ana.must(move(4))
		equal(tb, bo.state().Ply, 1)
		equal(tb, ana.closeCode(), 0)
	})
}

func TestACommitThatFailedMayHaveGoneThrough(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		centre := ana.state().Move(4)
		tb.store.set(answerLost)
		ana.gets(protocol.CodeUnavailable, centre)
		tb.store.set(noFault)
		time.Sleep(time.Second)
		equal(tb, bo.state().Board, "....O....")
		ana.gets("", centre)
	})
}

func TestAFencedRoomStops(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		_, _, err := tb.store.Claim(tb.Context(), tb.code)
		equal(tb, err, nil)
		ana.gets(protocol.CodeUnavailable, move(4))
		equal(tb, bo.closeCode(), protocol.CloseRestart)
		equal(tb, tb.join("Bo").state().Ply, 0)
	})
}

func TestAPanicTakesDownOnlyItsRoom(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		next := *tb
		next.code, _ = tb.rooms.Create(tb.Context(), room.Setup{})
		neighbour, _ := next.pair()
		ana, bo := tb.pair()
		ana.must(move(4))

		tb.store.set(storePanics)
		bo.gets(protocol.CodeUnavailable, move(0))
		equal(tb, ana.closeCode(), protocol.CloseRestart)
		neighbour.must(move(0))
		bo = tb.join("Bo")
		bo.must(move(0))
		equal(tb, bo.state().Board, "X...O....")
	})
}

func TestIdleRoomsLeaveMemory(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		equal(tb, tb.rooms.Len(), 0)
		ana := tb.join("Ana")
		time.Sleep(time.Hour)
		equal(tb, tb.rooms.Len(), 1)
		ana.Leave()
		time.Sleep(10 * time.Second)
		equal(tb, tb.rooms.Len(), 0)
		equal(tb, tb.join("Bo").marks(), "X")

		_, err := tb.rooms.State(tb.Context(), "BBBBBB")
		equal(tb, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	})
}
