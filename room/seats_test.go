package room_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

func TestASeatBelongsToItsToken(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		hanging, bo := tb.Pair()
		seq := bo.State().Seq
		fresh := tb.Join("Ana")
		roomtest.Equal(tb, fresh.HeldMarks(), "O")
		roomtest.Equal(tb, tb.Watch("Ana").HeldMarks(), "")

		hanging.Leave()
		roomtest.Equal(tb, presenceOf(bo.State().Seats.O), "online")
		fresh.Leave()
		roomtest.Equal(tb, presenceOf(bo.State().Seats.O), "offline")

		time.Sleep(24 * time.Hour)
		roomtest.Equal(tb, tb.Join("Cy").HeldMarks(), "")
		roomtest.Equal(tb, tb.Join("Ana").HeldMarks(), "O")
		roomtest.Equal(tb, *bo.State().Seats.O, protocol.Seat{Player: roomtest.PlayerOf("Ana").Player, Name: "Ana", Online: true})
		roomtest.Equal(tb, bo.State().Seq, seq)
	})
}

func TestANewPlayerIsWelcomedFirstAndNeverShownOffline(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		_, welcomed := bo.Frames[0].(*protocol.Welcome)
		if !welcomed || len(bo.Frames) != 2 {
			tb.Errorf("got %s, want a welcome and one state", protocol.Encode(bo.Frames))
		}
		for _, state := range roomtest.FramesOf[protocol.State](ana) {
			if state.Seats.X != nil {
				roomtest.Equal(tb, presenceOf(state.Seats.X), "online")
			}
		}
	})
}

func TestFreeingTheSeatOfSomebodyAway(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Clock: &protocol.TimeControl{InitialMS: 3_600_000}}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		viewer := tb.Watch("Vi")
		ana.Must(roomtest.Move(4))
		viewer.Gets(protocol.CodeFull, roomtest.Command(protocol.CommandSit))
		bo.Leave()
		time.Sleep(time.Minute - time.Second)
		ana.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandFreeSeat))
		time.Sleep(time.Second)
		roomtest.Equal(tb, presenceOf(ana.State().Seats.X), "away")
		viewer.Gets(protocol.CodeNotSeated, roomtest.Command(protocol.CommandFreeSeat))
		ana.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandClaimWin))
		ana.Must(roomtest.Command(protocol.CommandFreeSeat))
		roomtest.Equal(tb, viewer.State().Status, protocol.StatusWaiting)

		viewer.Must(roomtest.Command(protocol.CommandSit))
		viewer.Must(roomtest.Move(0))
		roomtest.Equal(tb, ana.State().Board, "X...O....")
		roomtest.Equal(tb, presenceOf(ana.State().Seats.X), "online")
		roomtest.Equal(tb, tb.Join("Bo").HeldMarks(), "")
	})
}

func TestStandingTakesTheMarksOfEveryTab(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, tab := tb.Join("Ana"), tb.Join("Ana")
		ana.Must(roomtest.Command(protocol.CommandStand))
		roomtest.Equal(tb, ana.HeldMarks()+tab.HeldMarks(), "")
		tab.Must(roomtest.Command(protocol.CommandSit))
		roomtest.Equal(tb, ana.HeldMarks()+tab.HeldMarks(), "OO")

		watching := tb.Watch("Ana")
		watching.Gets("", roomtest.Command(protocol.CommandSit))
		roomtest.Equal(tb, watching.HeldMarks(), "O")
	})
}

func TestNames(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		rename := func(name string) protocol.Command { return protocol.Command{Type: protocol.CommandRename, Name: name} }
		ana := tb.Join("Ana")
		twin := tb.MustEnter(room.Guest{Name: " ANA "})
		roomtest.Equal(tb, ana.State().Seats.X.Name, "ANA 2")
		twin.Gets(protocol.CodeBadName, rename("Аna"))
		twin.Gets(protocol.CodeBadName, rename("\u2800"))
		twin.Must(rename("  李  雷 "))
		roomtest.Equal(tb, ana.State().Seats.X.Name, "李 雷")

		_, err := tb.Enter(room.Guest{Name: " "})
		roomtest.Equal(tb, protocol.CodeOf(err), protocol.CodeBadName)
		_, err = tb.Enter(room.Guest{Token: "short"})
		roomtest.Equal(tb, protocol.CodeOf(err), protocol.CodeBadToken)
	})
}

func TestSpectatorsAreAnnouncedInBatchesAndCapped(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		var arriving sync.WaitGroup
		for i := range 100 {
			arriving.Go(func() { tb.Watch(fmt.Sprint("V", i)) })
		}
		arriving.Wait()
		time.Sleep(time.Second)
		roomtest.Equal(tb, ana.State().Spectators, 100)
		roomtest.Equal(tb, len(roomtest.FramesOf[protocol.State](ana)), 3)

		_, err := tb.Enter(room.Guest{Watch: true})
		roomtest.Equal(tb, protocol.CodeOf(err), protocol.CodeFull)
		roomtest.Equal(tb, tb.Join("Bo").HeldMarks(), "X")
	})
}

func TestChat(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		say := func(text string) protocol.Command { return protocol.Command{Type: protocol.CommandChat, Text: text} }
		ana := tb.Join("Ana")
		impostor := tb.MustEnter(room.Guest{Name: "Ana", Watch: true})
		impostor.Gets("", say(" I  resign "))
		impostor.Gets(protocol.CodeBadFrame, say(" "))
		line := roomtest.FramesOf[protocol.Chat](ana)[0]
		roomtest.Equal(tb, line.Name+": "+line.Text+string(line.Mark), "Ana 2: I resign")

		for i := range 30 {
			ana.Must(say(fmt.Sprint(i)))
		}
		recent := roomtest.FramesOf[protocol.Chat](tb.Watch("Late"))
		roomtest.Equal(tb, len(recent), 20)
		roomtest.Equal(tb, recent[19], protocol.Chat{Type: "chat", Player: roomtest.PlayerOf("Ana").Player, Name: "Ana", Mark: "O", Text: "29", Earlier: true})
	})
}

func TestSpectatorsShareOneLimitOnChat(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, cheer := tb.Join("Ana"), protocol.Command{Type: protocol.CommandChat, Text: "👏"}
		for i := range 60 {
			tb.Watch(fmt.Sprint("V", i)).Try(cheer)
		}
		ana.Must(cheer)
		roomtest.Equal(tb, len(roomtest.FramesOf[protocol.Chat](ana)), 51)
	})
}

func presenceOf(seat *protocol.Seat) string {
	switch {
	case seat.Away:
		return "away"
	case seat.Online:
		return "online"
	}
	return "offline"
}
