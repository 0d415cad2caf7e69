package mode_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/internal/mode"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

const nextGameTime, callTime, moveTime = 4 * time.Second, 12 * time.Second, 30 * time.Second

var winnerStays = protocol.Options{Rotation: protocol.WinnerStays}

func queue(tb *roomtest.Table, name string) *roomtest.Visitor {
	v := tb.Watch(name)
	v.Must(roomtest.Command(protocol.CommandQueue))
	return v
}

// order has the opener, the other player, and after a bar the queue.
func order(v *roomtest.Visitor) string {
	s := v.State()
	var names []string
	for _, seat := range []*protocol.Seat{s.Seats.Of(s.First), s.Seats.Of(s.First.Other())} {
		if seat != nil {
			names = append(names, seat.Name)
		}
	}
	names = append(names, "|")
	for _, who := range s.Queue {
		names = append(names, who.Name)
	}
	return strings.Join(names, " ")
}

func place(v *roomtest.Visitor) int {
	welcomes := roomtest.FramesOf[protocol.Welcome](v)
	return welcomes[len(welcomes)-1].Place
}

func loseAndWait(v *roomtest.Visitor) {
	v.Must(roomtest.Command(protocol.CommandResign))
	time.Sleep(nextGameTime)
}

func agreeDraw(a, b *roomtest.Visitor) {
	a.Must(roomtest.About(protocol.CommandOffer, protocol.OfferDraw))
	b.Must(roomtest.About(protocol.CommandAccept, protocol.OfferDraw))
	time.Sleep(nextGameTime)
}

func TestTheLoserGoesToTheBackAndTheNextOpens(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		roomtest.Equal(t, roomtest.Field(ana.State(), "queue")+roomtest.Field(ana.State(), "queued"), "[]0")
		cy, di := queue(tb, "Cy"), queue(tb, "Di")
		cy.Gets("", roomtest.Command(protocol.CommandQueue))
		bo.Must(roomtest.Command(protocol.CommandResign))
		time.Sleep(nextGameTime - time.Millisecond)
		roomtest.Equal(t, order(ana), "Ana Bo | Cy Di")
		time.Sleep(time.Millisecond)
		roomtest.Equal(t, order(ana), "Cy Ana | Di Bo")
		roomtest.Equal(t, fmt.Sprint(cy.HeldMarks(), bo.HeldMarks(), place(di), place(bo), place(cy)), "X1 2 0")

		loseAndWait(cy)
		roomtest.Equal(t, order(ana), "Di Ana | Bo Cy")
		roomtest.Equal(t, *ana.State().Run, protocol.Run{Player: roomtest.PlayerOf("Ana").Player, Name: "Ana", Wins: 2})
		loseAndWait(ana)
		roomtest.Equal(t, order(ana), "Bo Di | Cy Ana")
		roomtest.Equal(t, roomtest.Field(ana.State(), "run", "wins")+roomtest.Field(ana.State(), "best_run", "name")+roomtest.Field(ana.State(), "best_run", "wins"), `1"Ana"2`)
	})
}

func TestAfterADrawWhoeverHasSatLongerGivesWay(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		cy := queue(tb, "Cy")
		agreeDraw(ana, bo)
		roomtest.Equal(t, order(ana), "Cy Bo | Ana")
		agreeDraw(bo, cy)
		roomtest.Equal(t, order(ana), "Ana Cy | Bo")
	})
}

func TestWithNobodyWaitingTheTwoPlayOnAndAScoreBelongsToItsPair(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		loseAndWait(bo)
		roomtest.Equal(t, order(ana), "Bo Ana |")
		cy := queue(tb, "Cy")
		loseAndWait(bo)
		roomtest.Equal(t, ana.State().Score, protocol.Score{})
		loseAndWait(ana)
		loseAndWait(cy)
		roomtest.Equal(t, fmt.Sprint(order(ana), " ", ana.HeldMarks(), ana.State().Score), "Ana Bo | Cy X{0 2 0}")
	})
}

func TestSomebodyWhoIsNotThereIsCalledAndThenPassedOver(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		queue(tb, "Gone").Leave()
		queue(tb, "Locked").Leave()
		loseAndWait(bo)
		roomtest.Equal(t, fmt.Sprint(order(ana), " ", ana.State().Status), "Gone Ana | Locked Bo waiting")
		time.Sleep(2*callTime - time.Second)
		locked := tb.Watch("Locked")
		roomtest.Equal(t, fmt.Sprint(order(ana), " ", ana.State().Status, locked.HeldMarks()), "Locked Ana | Bo playingX")
	})
}

func TestNobodyDodgesALossOrHoldsTheTable(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 4)
		bo.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandAbort))
		bo.Gets(protocol.CodeForbidden, roomtest.Typed(`{"type":"set_rotation","rotation":"none"}`))
		bo.Must(roomtest.Command(protocol.CommandReset))
		roomtest.Equal(t, ana.State().Ply, 1)

		cy := queue(tb, "Cy")
		ana.Gets(protocol.CodeNoOffer, roomtest.About(protocol.CommandAccept, protocol.OfferReset))
		bo.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandReset))
		bo.Must(roomtest.Command(protocol.CommandStand))
		roomtest.Equal(t, ana.State().Score, protocol.Score{O: 1})
		ana.SawEnding(protocol.O, protocol.ReasonResigned)
		bo.Gets(protocol.CodeFull, roomtest.Command(protocol.CommandSit))
		bo.Must(roomtest.Command(protocol.CommandQueue))
		time.Sleep(nextGameTime + moveTime - time.Second)

		ana.Gets(protocol.CodeForbidden, roomtest.Typed(`{"type":"reset","options":{"variant":"misere"}}`))
		cy.Must(roomtest.Typed(`{"type":"reset","options":{"variant":"misere","first":"O"}}`))
		time.Sleep(time.Second)
		ana.SawEnding(protocol.O, protocol.ReasonAbandoned)
		time.Sleep(nextGameTime)
		roomtest.Equal(t, order(ana), "Bo Ana |")
	})
}

func TestWhoeverSitsDownOpensWhateverIsSetUpAndGainsNoTimeByChangingIt(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Rotation: protocol.WinnerStays, Moves: &[]int{4}}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		cy := queue(tb, "Cy")
		loseAndWait(bo)
		time.Sleep(moveTime - time.Second)
		change := roomtest.Typed(`{"type":"reset","options":{"variant":"gomoku","opening":"balanced"}}`)
		ana.Gets(protocol.CodeForbidden, change)
		cy.Must(change)
		roomtest.Equal(t, string(ana.State().Turn), cy.HeldMarks())
		time.Sleep(time.Second)
		ana.SawEnding(protocol.Mark(ana.HeldMarks()), protocol.ReasonAbandoned)
	})
}

func TestThePlayersOfAnUnratedRoomTurnTheQueueOn(t *testing.T) {
	turnOn := roomtest.Typed(`{"type":"set_rotation","rotation":"Winner_Stays"}`)
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 4)
		cy := tb.Watch("Cy")
		cy.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandQueue))
		cy.Gets(protocol.CodeNotSeated, turnOn)
		bo.Gets(protocol.CodeBadOptions, roomtest.Typed(`{"type":"set_rotation","rotation":"loser_stays"}`))
		bo.Must(turnOn)
		bo.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandQueue))
		cy.Must(roomtest.Command(protocol.CommandQueue))
		roomtest.Equal(t, fmt.Sprint(order(ana), ana.State().Ply), "Ana Bo | Cy1")
	})
	for _, options := range []protocol.Options{{Rated: true}, {Opponent: protocol.OpponentBot}, {Opponent: protocol.OpponentCrowd}} {
		roomtest.AtTable(t, options, func(tb *roomtest.Table) { tb.Join("Ana").Gets(protocol.CodeForbidden, turnOn) })
	}
}

func TestTheQueueIsBoundedAndEveryoneKnowsTheirPlace(t *testing.T) {
	roomtest.AtTable(t, winnerStays, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		var waiting []*roomtest.Visitor
		for i := range protocol.MaxQueue {
			waiting = append(waiting, queue(tb, fmt.Sprint("P", i)))
		}
		tb.Watch("Late").Gets(protocol.CodeFull, roomtest.Command(protocol.CommandQueue))
		waiting[0].Must(roomtest.Command(protocol.CommandUnqueue))
		if err := tb.Rooms.Order(tb.Context(), tb.Code, room.Order{Kind: room.OrderRemove, Player: roomtest.PlayerOf("P1")}); err != nil {
			t.Fatal(err)
		}
		s := ana.State()
		roomtest.Equal(t, fmt.Sprint(len(s.Queue), *s.Queued, place(waiting[0]), place(waiting[49]), s.Queue[0].Name), "10 48 0 48P2")
	})
}

func TestNobodyWhoIsDueAStateWaitsForThePace(t *testing.T) {
	roomtest.WithPace(t, mode.Setup(winnerStays), 100*time.Millisecond, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		viewer, idle := tb.Watch("Cy"), tb.Watch("Di")
		for range 10 {
			viewer.Must(roomtest.Command(protocol.CommandQueue))
			roomtest.Equal(tb, *viewer.State().Queued, 1)
			viewer.Must(roomtest.Command(protocol.CommandUnqueue))
		}
		roomtest.Equal(tb, tb.Watch("Ed").State().Seq, ana.State().Seq)
		tb.Rooms.Close()
		roomtest.Equal(tb, idle.State().Seq, ana.State().Seq)
	})
}
