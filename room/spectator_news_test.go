package room_test

import (
	"fmt"
	"testing"
	"time"

	"tttd/protocol"
	"tttd/room"
)

func atPacedTable(t *testing.T, options protocol.Options, test func(*table)) {
	t.Helper()
	withPace(t, room.Setup{Options: options}, 100*time.Millisecond, test)
}

func TestARestlessPlayerCostsSpectatorsTenFramesASecond(t *testing.T) {
	for name, commandAt := range map[string]func(i int) protocol.Command{
		"restarts": func(int) protocol.Command { return command(protocol.CommandReset) },
		"renames": func(i int) protocol.Command {
			return protocol.Command{Type: protocol.CommandRename, Name: fmt.Sprint("Ana ", i)}
		},
		"stands": func(i int) protocol.Command {
			return command([]protocol.CommandType{protocol.CommandStand, protocol.CommandSit}[i%2])
		},
	} {
		t.Run(name, func(t *testing.T) {
			atPacedTable(t, protocol.Options{}, func(tb *table) {
				ana, bo := tb.pair()
				viewer := tb.watch("Cy")
				before, boBefore := len(framesOf[protocol.State](viewer)), len(framesOf[protocol.State](bo))
				for i := range 300 {
					ana.must(commandAt(i))
					equal(tb, ana.state().Seq, bo.state().Seq)
					time.Sleep(10 * time.Millisecond)
				}
				time.Sleep(100 * time.Millisecond)

				if sent := len(framesOf[protocol.State](viewer)) - before; sent < 30 || sent > 41 {
					tb.Errorf("a spectator got %d states in three seconds, want 30 to 41", sent)
				}
				if sent := len(framesOf[protocol.State](bo)) - boBefore; sent < 300 {
					tb.Errorf("the opponent got %d states, want all 300", sent)
				}
				equal(tb, viewer.state().Seq, bo.state().Seq)
			})
		})
	}
}

func TestRenamesInTheChatArePacedToo(t *testing.T) {
	atPacedTable(t, protocol.Options{}, func(tb *table) {
		ana, viewer := tb.join("Ana"), tb.watch("Cy")
		ana.must(protocol.Command{Type: protocol.CommandChat, Text: "hi"})
		for range 100 {
			if err := tb.rooms.Order(tb.Context(), tb.code, room.Order{Kind: room.OrderLookUp, Player: playerOf("Ana")}); err != nil {
				tb.Fatal(err)
			}
		}
		time.Sleep(time.Second)
		equal(tb, len(framesOf[protocol.Speaker](ana)), 100)
		if sent := len(framesOf[protocol.Speaker](viewer)); sent < 1 || sent > 11 {
			tb.Errorf("a spectator got %d speaker frames, want 1 to 11", sent)
		}
	})
}

func TestNobodyWhoIsDueAStateWaitsForThePace(t *testing.T) {
	atPacedTable(t, protocol.Options{Rotation: protocol.WinnerStays}, func(tb *table) {
		ana, _ := tb.pair()
		viewer, idle := tb.watch("Cy"), tb.watch("Di")
		for range 10 {
			viewer.must(command(protocol.CommandQueue))
			equal(tb, *viewer.state().Queued, 1)
			viewer.must(command(protocol.CommandUnqueue))
		}
		equal(tb, tb.watch("Ed").state().Seq, ana.state().Seq)
		tb.rooms.Close()
		equal(tb, idle.state().Seq, ana.state().Seq)
	})
}

func TestSpectatorsCatchUpWhilePlayTimeStandsStill(t *testing.T) {
	atPacedTable(t, protocol.Options{}, func(tb *table) {
		ana, viewer := tb.join("Ana"), tb.watch("Cy")
		tb.playTime.stop()
		for range 20 {
			ana.must(command(protocol.CommandReset))
		}
		time.Sleep(time.Second)
		equal(tb, viewer.state().Game, 21)
	})
}
