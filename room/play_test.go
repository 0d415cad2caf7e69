package room_test

import (
	"fmt"
	"slices"
	"testing"

	"tttd/protocol"
)

func TestAWinIsScoredAndTheOtherMarkOpensNext(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		viewer := tb.watch("Vi")
		tb.play(ana, bo, 0, 3, 1, 4, 2)
		won := viewer.state()
		viewer.sawEnding(protocol.O, protocol.ReasonLine)
		equal(tb, fmt.Sprintf("line %v, turn %q, legal %v", won.Result.Line, won.Turn, won.Legal), `line [0 1 2], turn "", legal []`)

		bo.must(command(protocol.CommandReset))
		next := viewer.state()
		equal(tb, next.Score, protocol.Score{O: 1})
		equal(tb, next.Board+string(next.Turn), ".........X")
		equal(tb, next.Previous.GameID, won.GameID)
		equal(tb, next.Previous.Result.Winner+next.Previous.ResetBy, "OX")
		equal(tb, ana.marks(), "O")

		tb.play(bo, ana, 0, 1, 2, 4, 3, 5, 7, 6, 8)
		viewer.sawEnding("", protocol.ReasonDraw)
		equal(tb, viewer.state().Score, protocol.Score{O: 1, Draws: 1})
		equal(tb, len(tb.store.endedGames()), 2)
	})
}

func TestAMoveGetsTheFirstRefusalThatApplies(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, viewer := tb.join("Ana"), tb.watch("Vi")
		stale := protocol.State{Game: 9}.Move(99)
		viewer.gets(protocol.CodeNotSeated, stale)
		ana.gets(protocol.CodeStale, stale)
		ana.gets(protocol.CodeNotStarted, move(99))
		bo := tb.join("Bo")
		bo.gets(protocol.CodeNotYourTurn, move(99))
		ana.gets(protocol.CodeBadCell, move(9))
		ana.gets(protocol.CodeBadCell, command(protocol.CommandMove))
		ana.must(move(4))
		bo.gets(protocol.CodeCellTaken, move(4))
		bo.must(command(protocol.CommandResign))
		ana.sawEnding(protocol.O, protocol.ReasonResigned)
		ana.gets(protocol.CodeGameOver, move(99))
	})
	atTable(t, protocol.Options{Variant: protocol.Ultimate}, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(move(0))
		bo.gets(protocol.CodeIllegalMove, move(80))
	})
}

func TestARepeatedMoveAppliesOnce(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		start := ana.state()
		tb.play(ana, bo, 0, 3, 1, 4)
		ana.gets("", start.Move(0))
		ana.gets(protocol.CodeStale, start.Move(8))
		bo.gets(protocol.CodeStale, start.Move(0))
		ana.gets(protocol.CodeStale, protocol.State{Game: 1, Position: protocol.Position{Ply: -1}}.Move(0))

		winning := ana.state().Move(2)
		ana.must(winning)
		ana.gets("", winning)
		equal(tb, ana.state().Score.O, 1)
	})
}

func TestResetMidGame(t *testing.T) {
	atTable(t, protocol.Options{First: protocol.X}, func(tb *table) {
		ana, bo := tb.pair()
		equal(tb, ana.marks(), "X")
		old := ana.state()
		tb.play(ana, bo, 4, 0)
		reset := protocol.Command{Type: protocol.CommandReset, Game: new(1)}
		ana.must(reset)
		bo.gets("", reset)
		bo.gets(protocol.CodeStale, protocol.Command{Type: protocol.CommandReset, Game: new(3)})
		ana.gets(protocol.CodeStale, old.Move(4))

		now := bo.state()
		equal(tb, now.Game, 2)
		equal(tb, now.Turn, protocol.X)
		equal(tb, now.Score, protocol.Score{})
		cut := tb.store.endedGames()[0]
		if !slices.Equal(cut.Moves, []int{4, 0}) || cut.Result != nil || cut.EndedAt == nil {
			tb.Errorf("got %s, want both moves, an end and no result", protocol.Encode(cut))
		}
	})
}

func TestASharedDevicePlaysBothSides(t *testing.T) {
	atTable(t, protocol.Options{Opponent: protocol.OpponentLocal}, func(tb *table) {
		device, other := tb.pair()
		equal(tb, device.marks()+"/"+other.marks(), "OX/")
		doubleTap := device.state().Move(4)
		device.must(doubleTap)
		device.gets("", doubleTap)
		device.must(move(0))
		equal(tb, other.state().Board, "X...O....")
		device.must(about(protocol.CommandOffer, protocol.OfferTakeback))
		equal(tb, other.state().Board, "....O....")
		device.must(command(protocol.CommandResign))
		other.sawEnding(protocol.O, protocol.ReasonResigned)
	})
}
