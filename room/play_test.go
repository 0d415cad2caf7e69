package room_test

import (
	"fmt"
	"slices"
	"testing"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
)

func TestAWinIsScoredAndTheOtherMarkOpensNext(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		viewer := tb.Watch("Vi")
		tb.Play(ana, bo, 0, 3, 1, 4, 2)
		won := viewer.State()
		viewer.SawEnding(protocol.O, protocol.ReasonLine)
		roomtest.Equal(tb, fmt.Sprintf("line %v, turn %q, legal %v", won.Result.Line, won.Turn, won.Legal), `line [0 1 2], turn "", legal []`)

		bo.Must(roomtest.Command(protocol.CommandReset))
		next := viewer.State()
		roomtest.Equal(tb, next.Score, protocol.Score{O: 1})
		roomtest.Equal(tb, next.Board+string(next.Turn), ".........X")
		roomtest.Equal(tb, next.Previous.GameID, won.GameID)
		roomtest.Equal(tb, next.Previous.Result.Winner+next.Previous.ResetBy, "OX")
		roomtest.Equal(tb, ana.HeldMarks(), "O")

		tb.Play(bo, ana, 0, 1, 2, 4, 3, 5, 7, 6, 8)
		viewer.SawEnding("", protocol.ReasonDraw)
		roomtest.Equal(tb, viewer.State().Score, protocol.Score{O: 1, Draws: 1})
		roomtest.Equal(tb, len(tb.Store.EndedGames()), 2)
	})
}

func TestAMoveGetsTheFirstRefusalThatApplies(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, viewer := tb.Join("Ana"), tb.Watch("Vi")
		stale := protocol.State{Game: 9}.Move(99)
		viewer.Gets(protocol.CodeNotSeated, stale)
		ana.Gets(protocol.CodeStale, stale)
		ana.Gets(protocol.CodeNotStarted, roomtest.Move(99))
		bo := tb.Join("Bo")
		bo.Gets(protocol.CodeNotYourTurn, roomtest.Move(99))
		ana.Gets(protocol.CodeBadCell, roomtest.Move(9))
		ana.Gets(protocol.CodeBadCell, roomtest.Command(protocol.CommandMove))
		ana.Must(roomtest.Move(4))
		bo.Gets(protocol.CodeCellTaken, roomtest.Move(4))
		bo.Must(roomtest.Command(protocol.CommandResign))
		ana.SawEnding(protocol.O, protocol.ReasonResigned)
		ana.Gets(protocol.CodeGameOver, roomtest.Move(99))
	})
	roomtest.AtTable(t, protocol.Options{Variant: protocol.Ultimate}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(0))
		bo.Gets(protocol.CodeIllegalMove, roomtest.Move(80))
	})
}

func TestARepeatedMoveAppliesOnce(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		start := ana.State()
		tb.Play(ana, bo, 0, 3, 1, 4)
		ana.Gets("", start.Move(0))
		ana.Gets(protocol.CodeStale, start.Move(8))
		bo.Gets(protocol.CodeStale, start.Move(0))
		ana.Gets(protocol.CodeStale, protocol.State{Game: 1, Position: protocol.Position{Ply: -1}}.Move(0))

		winning := ana.State().Move(2)
		ana.Must(winning)
		ana.Gets("", winning)
		roomtest.Equal(tb, ana.State().Score.O, 1)
	})
}

func TestResetMidGame(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{First: protocol.X}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		roomtest.Equal(tb, ana.HeldMarks(), "X")
		old := ana.State()
		tb.Play(ana, bo, 4, 0)
		reset := protocol.Command{Type: protocol.CommandReset, Game: new(1)}
		ana.Must(reset)
		bo.Gets("", reset)
		bo.Gets(protocol.CodeStale, protocol.Command{Type: protocol.CommandReset, Game: new(3)})
		ana.Gets(protocol.CodeStale, old.Move(4))

		now := bo.State()
		roomtest.Equal(tb, now.Game, 2)
		roomtest.Equal(tb, now.Turn, protocol.X)
		roomtest.Equal(tb, now.Score, protocol.Score{})
		cut := tb.Store.EndedGames()[0]
		if !slices.Equal(cut.Moves, []int{4, 0}) || cut.Result != nil || cut.EndedAt == nil {
			tb.Errorf("got %s, want both moves, an end and no result", protocol.Encode(cut))
		}
	})
}

func TestASharedDevicePlaysBothSides(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Opponent: protocol.OpponentLocal}, func(tb *roomtest.Table) {
		device, other := tb.Pair()
		roomtest.Equal(tb, device.HeldMarks()+"/"+other.HeldMarks(), "OX/")
		doubleTap := device.State().Move(4)
		device.Must(doubleTap)
		device.Gets("", doubleTap)
		device.Must(roomtest.Move(0))
		roomtest.Equal(tb, other.State().Board, "X...O....")
		device.Must(roomtest.About(protocol.CommandOffer, protocol.OfferTakeback))
		roomtest.Equal(tb, other.State().Board, "....O....")
		device.Must(roomtest.Command(protocol.CommandResign))
		other.SawEnding(protocol.O, protocol.ReasonResigned)
	})
}
