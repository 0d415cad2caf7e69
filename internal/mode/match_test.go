package mode_test

import (
	"fmt"
	"testing"

	"tttd/internal/mode/match"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

var anaAgainstBo = match.Setup("HB3NPD", protocol.Options{}, 0, roomtest.PlayerOf("Ana"), roomtest.PlayerOf("Bo"))

func TestAHeldSeatCanBeMovedToSomebodyWhoIsAlreadyThere(t *testing.T) {
	roomtest.WithSetup(t, anaAgainstBo, func(tb *roomtest.Table) {
		ana, phone := tb.Join("Ana"), tb.Join("Phone")
		ana.Gets(protocol.CodeNotStarted, roomtest.Move(4))
		roomtest.Equal(tb, tb.Rooms.Order(tb.Context(), tb.Code, room.Order{Kind: match.Reseat, Mark: protocol.X, Player: roomtest.PlayerOf("Phone")}), nil)
		tb.Play(ana, phone, 4, 0)

		late := room.Order{Kind: match.Award, Mark: protocol.O, Reason: protocol.ReasonAbandoned, Seq: new(ana.State().Seq - 1)}
		roomtest.Equal(tb, protocol.CodeOf(tb.Rooms.Order(tb.Context(), tb.Code, late)), protocol.CodeStale)
	})
}

func TestAMatchsPlayersOnlyPlay(t *testing.T) {
	roomtest.WithSetup(t, anaAgainstBo, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		for _, kind := range []protocol.CommandType{"reset", "abort", "stand", "rename", "free_seat", "claim_win", "call_bot", "set_rotation", "queue"} {
			ana.Gets(protocol.CodeForbidden, roomtest.Command(kind))
		}
		ana.Gets(protocol.CodeForbidden, roomtest.About(protocol.CommandOffer, protocol.OfferReset))
		tb.Watch("Cy").Gets(protocol.CodeNotSeated, roomtest.Command("reset"))
		roomtest.Equal(tb, ana.State().Tournament, "HB3NPD")
		roomtest.Equal(tb, fmt.Sprint(ana.State().Actions), "[resign draw takeback]")
	})
}
