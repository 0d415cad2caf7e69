package room_test

import (
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

func TestNothingIsToldUntilItIsStored(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Store.Set(roomtest.StoreDown)
		ana.Gets(protocol.CodeUnavailable, roomtest.Move(4))
		time.Sleep(time.Minute)
		ana.Gets(protocol.CodeUnavailable, roomtest.Move(4))
		roomtest.Equal(tb, bo.State().Ply, 0)

		tb.Store.Set(roomtest.NoFault)
		ana.Must(roomtest.Move(4))
		roomtest.Equal(tb, bo.State().Ply, 1)
		roomtest.Equal(tb, ana.CloseCode(), 0)
	})
}

func TestACommitThatFailedMayHaveGoneThrough(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		centre := ana.State().Move(4)
		tb.Store.Set(roomtest.AnswerLost)
		ana.Gets(protocol.CodeUnavailable, centre)
		tb.Store.Set(roomtest.NoFault)
		time.Sleep(time.Second)
		roomtest.Equal(tb, bo.State().Board, "....O....")
		ana.Gets("", centre)
	})
}

func TestAFencedRoomStops(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		_, _, err := tb.Store.Claim(tb.Context(), tb.Code)
		roomtest.Equal(tb, err, nil)
		ana.Gets(protocol.CodeUnavailable, roomtest.Move(4))
		roomtest.Equal(tb, bo.CloseCode(), protocol.CloseRestart)
		roomtest.Equal(tb, tb.Join("Bo").State().Ply, 0)
	})
}

func TestAPanicTakesDownOnlyItsRoom(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		next := *tb
		next.Code, _ = tb.Rooms.Create(tb.Context(), room.Setup{})
		neighbour, _ := next.Pair()
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(4))

		tb.Store.Set(roomtest.StorePanics)
		bo.Gets(protocol.CodeUnavailable, roomtest.Move(0))
		roomtest.Equal(tb, ana.CloseCode(), protocol.CloseRestart)
		neighbour.Must(roomtest.Move(0))
		bo = tb.Join("Bo")
		bo.Must(roomtest.Move(0))
		roomtest.Equal(tb, bo.State().Board, "X...O....")
	})
}

func TestIdleRoomsLeaveMemory(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		roomtest.Equal(tb, tb.Rooms.Len(), 0)
		ana := tb.Join("Ana")
		time.Sleep(time.Hour)
		roomtest.Equal(tb, tb.Rooms.Len(), 1)
		ana.Leave()
		time.Sleep(10 * time.Second)
		roomtest.Equal(tb, tb.Rooms.Len(), 0)
		roomtest.Equal(tb, tb.Join("Bo").HeldMarks(), "X")

		_, err := tb.Rooms.State(tb.Context(), "BBBBBB")
		roomtest.Equal(tb, protocol.CodeOf(err), protocol.CodeRoomNotFound)
	})
}
