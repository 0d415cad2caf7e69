package room_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"tttd/protocol"
	"tttd/room"
)

func TestASeatBelongsToItsToken(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		hanging, bo := tb.pair()
		seq := bo.state().Seq
		fresh := tb.join("Ana")
		equal(tb, fresh.marks(), "O")
		equal(tb, tb.watch("Ana").marks(), "")

		hanging.Leave()
		equal(tb, presenceOf(bo.state().Seats.O), "online")
		fresh.Leave()
		equal(tb, presenceOf(bo.state().Seats.O), "offline")

		time.Sleep(24 * time.Hour)
		equal(tb, tb.join("Cy").marks(), "")
		equal(tb, tb.join("Ana").marks(), "O")
		equal(tb, *bo.state().Seats.O, protocol.Seat{Player: playerOf("Ana").Player, Name: "Ana", Online: true})
		equal(tb, bo.state().Seq, seq)
	})
}

func TestANewPlayerIsWelcomedFirstAndNeverShownOffline(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		_, welcomed := bo.frames[0].(*protocol.Welcome)
		if !welcomed || len(bo.frames) != 2 {
			tb.Errorf("got %s, want a welcome and one state", protocol.Encode(bo.frames))
		}
		for _, state := range framesOf[protocol.State](ana) {
			if state.Seats.X != nil {
				equal(tb, presenceOf(state.Seats.X), "online")
			}
		}
	})
}

func TestFreeingTheSeatOfSomebodyAway(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		viewer := tb.watch("Vi")
		ana.must(move(4))
		viewer.gets(protocol.CodeFull, command(protocol.CommandSit))
		bo.Leave()
		time.Sleep(time.Minute - time.Second)
		ana.gets(protocol.CodeForbidden, command(protocol.CommandFreeSeat))
		time.Sleep(time.Second)
		equal(tb, presenceOf(ana.state().Seats.X), "away")
		viewer.gets(protocol.CodeNotSeated, command(protocol.CommandFreeSeat))
		ana.gets(protocol.CodeForbidden, command(protocol.CommandClaimWin))
		ana.must(command(protocol.CommandFreeSeat))
		equal(tb, viewer.state().Status, protocol.StatusWaiting)

		viewer.must(command(protocol.CommandSit))
		viewer.must(move(0))
		equal(tb, ana.state().Board, "X...O....")
		equal(tb, presenceOf(ana.state().Seats.X), "online")
		equal(tb, tb.join("Bo").marks(), "")
	})
}

func TestStandingTakesTheMarksOfEveryTab(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, tab := tb.join("Ana"), tb.join("Ana")
		ana.must(command(protocol.CommandStand))
		equal(tb, ana.marks()+tab.marks(), "")
		tab.must(command(protocol.CommandSit))
		equal(tb, ana.marks()+tab.marks(), "OO")

		watching := tb.watch("Ana")
		watching.gets("", command(protocol.CommandSit))
		equal(tb, watching.marks(), "O")
	})
}

func TestNames(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		rename := func(name string) protocol.Command { return protocol.Command{Type: protocol.CommandRename, Name: name} }
		ana := tb.join("Ana")
		twin := tb.mustEnter(room.Guest{Name: " ANA "})
		equal(tb, ana.state().Seats.X.Name, "ANA 2")
		twin.gets(protocol.CodeBadName, rename("Аna"))
		twin.gets(protocol.CodeBadName, rename("\u2800"))
		twin.must(rename("  李  雷 "))
		equal(tb, ana.state().Seats.X.Name, "李 雷")

		_, err := tb.enter(room.Guest{Name: " "})
		equal(tb, protocol.CodeOf(err), protocol.CodeBadName)
		_, err = tb.enter(room.Guest{Token: "short"})
		equal(tb, protocol.CodeOf(err), protocol.CodeBadToken)
	})
}

func TestSpectatorsAreAnnouncedInBatchesAndCapped(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana := tb.join("Ana")
		var arriving sync.WaitGroup
		for i := range 100 {
			arriving.Go(func() { tb.watch(fmt.Sprint("V", i)) })
		}
		arriving.Wait()
		time.Sleep(time.Second)
		equal(tb, ana.state().Spectators, 100)
		equal(tb, len(framesOf[protocol.State](ana)), 3)

		_, err := tb.enter(room.Guest{Watch: true})
		equal(tb, protocol.CodeOf(err), protocol.CodeFull)
		equal(tb, tb.join("Bo").marks(), "X")
	})
}

func TestChat(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		say := func(text string) protocol.Command { return protocol.Command{Type: protocol.CommandChat, Text: text} }
		ana := tb.join("Ana")
		impostor := tb.mustEnter(room.Guest{Name: "Ana", Watch: true})
		impostor.gets("", say(" I  resign "))
		impostor.gets(protocol.CodeBadFrame, say(" "))
		line := framesOf[protocol.Chat](ana)[0]
		equal(tb, line.Name+": "+line.Text+string(line.Mark), "Ana 2: I resign")

		for i := range 30 {
			ana.must(say(fmt.Sprint(i)))
		}
		recent := framesOf[protocol.Chat](tb.watch("Late"))
		equal(tb, len(recent), 20)
		equal(tb, recent[19], protocol.Chat{Type: "chat", Player: playerOf("Ana").Player, Name: "Ana", Mark: "O", Text: "29", Earlier: true})
	})
}

func TestAHeldSeatCanBeMovedToSomebodyWhoIsAlreadyThere(t *testing.T) {
	withSetup(t, room.Setup{Held: []protocol.Player{playerOf("Ana"), playerOf("Bo")}, Tournament: "CUP"}, func(tb *table) {
		ana, phone := tb.join("Ana"), tb.join("Phone")
		ana.gets(protocol.CodeNotStarted, move(4))
		equal(tb, tb.rooms.Order(tb.Context(), tb.code, room.Order{Kind: room.OrderReseat, Mark: protocol.X, Player: playerOf("Phone")}), nil)
		tb.play(ana, phone, 4, 0)

		late := room.Order{Kind: room.OrderAward, Mark: protocol.O, Reason: protocol.ReasonAbandoned, Seq: new(ana.state().Seq - 1)}
		equal(tb, protocol.CodeOf(tb.rooms.Order(tb.Context(), tb.code, late)), protocol.CodeStale)
	})
}

func TestAnOrderThatLacksAFieldIsRefused(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana := tb.join("Ana")
		seq := ana.state().Seq
		for _, order := range []room.Order{
			{Kind: room.OrderReseat, Player: playerOf("Bo")}, {Kind: room.OrderReseat, Mark: protocol.X},
			{Kind: room.OrderAward, Mark: protocol.O}, {Kind: room.OrderAward, Mark: "Z", Reason: protocol.ReasonAgreed},
		} {
			equal(tb, protocol.CodeOf(tb.rooms.Order(tb.Context(), tb.code, order)), protocol.CodeBadRequest)
		}
		equal(tb, ana.state().Seq, seq)
	})
}

func TestSpectatorsShareOneLimitOnChat(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, cheer := tb.join("Ana"), protocol.Command{Type: protocol.CommandChat, Text: "👏"}
		for i := range 60 {
			tb.watch(fmt.Sprint("V", i)).try(cheer)
		}
		ana.must(cheer)
		equal(tb, len(framesOf[protocol.Chat](ana)), 51)
	})
}
