package room_test

import (
	"fmt"
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

func atPacedTable(t *testing.T, options protocol.Options, test func(*roomtest.Table)) {
	t.Helper()
	roomtest.WithPace(t, room.Setup{Options: options}, 100*time.Millisecond, test)
}

func TestARestlessPlayerCostsSpectatorsTenFramesASecond(t *testing.T) {
	for name, commandAt := range map[string]func(i int) protocol.Command{
		"restarts": func(int) protocol.Command { return roomtest.Command(protocol.CommandReset) },
		"renames": func(i int) protocol.Command {
			return protocol.Command{Type: protocol.CommandRename, Name: fmt.Sprint("Ana ", i)}
		},
		"stands": func(i int) protocol.Command {
			return roomtest.Command([]protocol.CommandType{protocol.CommandStand, protocol.CommandSit}[i%2])
		},
	} {
		t.Run(name, func(t *testing.T) {
			atPacedTable(t, protocol.Options{}, func(tb *roomtest.Table) {
				ana, bo := tb.Pair()
				viewer := tb.Watch("Cy")
				before, boBefore := len(roomtest.FramesOf[protocol.State](viewer)), len(roomtest.FramesOf[protocol.State](bo))
				for i := range 300 {
					ana.Must(commandAt(i))
					roomtest.Equal(tb, ana.State().Seq, bo.State().Seq)
					time.Sleep(10 * time.Millisecond)
				}
				time.Sleep(100 * time.Millisecond)

				if sent := len(roomtest.FramesOf[protocol.State](viewer)) - before; sent < 30 || sent > 41 {
					tb.Errorf("a spectator got %d states in three seconds, want 30 to 41", sent)
				}
				if sent := len(roomtest.FramesOf[protocol.State](bo)) - boBefore; sent < 300 {
					tb.Errorf("the opponent got %d states, want all 300", sent)
				}
				roomtest.Equal(tb, viewer.State().Seq, bo.State().Seq)
			})
		})
	}
}

func TestRenamesInTheChatArePacedToo(t *testing.T) {
	atPacedTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, viewer := tb.Join("Ana"), tb.Watch("Cy")
		ana.Must(protocol.Command{Type: protocol.CommandChat, Text: "hi"})
		for i := range 100 {
			ana.Must(protocol.Command{Type: protocol.CommandRename, Name: fmt.Sprint("Ana ", i)})
		}
		time.Sleep(time.Second)
		roomtest.Equal(tb, len(roomtest.FramesOf[protocol.Speaker](ana)), 100)
		if sent := len(roomtest.FramesOf[protocol.Speaker](viewer)); sent < 1 || sent > 11 {
			tb.Errorf("a spectator got %d speaker frames, want 1 to 11", sent)
		}
	})
}

func TestSpectatorsCatchUpWhilePlayTimeStandsStill(t *testing.T) {
	atPacedTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, viewer := tb.Join("Ana"), tb.Watch("Cy")
		tb.PlayTime.Stop()
		for range 20 {
			ana.Must(roomtest.Command(protocol.CommandReset))
		}
		time.Sleep(time.Second)
		roomtest.Equal(tb, viewer.State().Game, 21)
	})
}
