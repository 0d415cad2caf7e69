package room_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tttd/protocol"
	"tttd/room"
)

const nextGameTime, callTime, moveTime = 4 * time.Second, 12 * time.Second, 30 * time.Second

var winnerStays = protocol.Options{Rotation: protocol.WinnerStays}

func (tb *table) queue(name string) *visitor {
	v := tb.watch(name)
	v.must(command(protocol.CommandQueue))
	return v
}

// order has the opener, the other player, and after a bar the queue.
func (v *visitor) order() string {
	s := v.state()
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

func (v *visitor) place() int {
	welcomes := framesOf[protocol.Welcome](v)
	return welcomes[len(welcomes)-1].Place
}

func (v *visitor) loseAndWait() {
	v.must(command(protocol.CommandResign))
	time.Sleep(nextGameTime)
}

func agreeDraw(a, b *visitor) {
	a.must(about(protocol.CommandOffer, protocol.OfferDraw))
	b.must(about(protocol.CommandAccept, protocol.OfferDraw))
	time.Sleep(nextGameTime)
}

func TestTheLoserGoesToTheBackAndTheNextOpens(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, bo := tb.pair()
		equal(t, field(ana.state(), "queue")+field(ana.state(), "queued"), "[]0")
		cy, di := tb.queue("Cy"), tb.queue("Di")
		cy.gets("", command(protocol.CommandQueue))
		bo.must(command(protocol.CommandResign))
		time.Sleep(nextGameTime - time.Millisecond)
		equal(t, ana.order(), "Ana Bo | Cy Di")
		time.Sleep(time.Millisecond)
		equal(t, ana.order(), "Cy Ana | Di Bo")
		equal(t, fmt.Sprint(cy.marks(), bo.marks(), di.place(), bo.place(), cy.place()), "X1 2 0")

		cy.loseAndWait()
		equal(t, ana.order(), "Di Ana | Bo Cy")
		equal(t, *ana.state().Run, protocol.Run{Player: playerOf("Ana").Player, Name: "Ana", Wins: 2})
		ana.loseAndWait()
		equal(t, ana.order(), "Bo Di | Cy Ana")
		equal(t, field(ana.state(), "run", "wins")+field(ana.state(), "best_run", "name")+field(ana.state(), "best_run", "wins"), `1"Ana"2`)
	})
}

func TestAfterADrawWhoeverHasSatLongerGivesWay(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, bo := tb.pair()
		cy := tb.queue("Cy")
		agreeDraw(ana, bo)
		equal(t, ana.order(), "Cy Bo | Ana")
		agreeDraw(bo, cy)
		equal(t, ana.order(), "Ana Cy | Bo")
	})
}

func TestWithNobodyWaitingTheTwoPlayOnAndAScoreBelongsToItsPair(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, bo := tb.pair()
		bo.loseAndWait()
		equal(t, ana.order(), "Bo Ana |")
		cy := tb.queue("Cy")
		bo.loseAndWait()
		equal(t, ana.state().Score, protocol.Score{})
		ana.loseAndWait()
		cy.loseAndWait()
		equal(t, fmt.Sprint(ana.order(), " ", ana.marks(), ana.state().Score), "Ana Bo | Cy X{0 2 0}")
	})
}

func TestSomebodyWhoIsNotThereIsCalledAndThenPassedOver(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, bo := tb.pair()
		tb.queue("Gone").Leave()
		tb.queue("Locked").Leave()
		bo.loseAndWait()
		equal(t, fmt.Sprint(ana.order(), " ", ana.state().Status), "Gone Ana | Locked Bo waiting")
		time.Sleep(2*callTime - time.Second)
		locked := tb.watch("Locked")
		equal(t, fmt.Sprint(ana.order(), " ", ana.state().Status, locked.marks()), "Locked Ana | Bo playingX")
	})
}

func TestNobodyDodgesALossOrHoldsTheTable(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, bo := tb.pair()
		tb.play(ana, bo, 4)
		bo.gets(protocol.CodeForbidden, command(protocol.CommandAbort))
		bo.gets(protocol.CodeForbidden, typed(`{"type":"set_rotation","rotation":"none"}`))
		bo.must(command(protocol.CommandReset))
		equal(t, ana.state().Ply, 1)

		cy := tb.queue("Cy")
		ana.gets(protocol.CodeNoOffer, about(protocol.CommandAccept, protocol.OfferReset))
		bo.gets(protocol.CodeForbidden, command(protocol.CommandReset))
		bo.must(command(protocol.CommandStand))
		equal(t, ana.state().Score, protocol.Score{O: 1})
		ana.sawEnding(protocol.O, protocol.ReasonResigned)
		bo.gets(protocol.CodeFull, command(protocol.CommandSit))
		bo.must(command(protocol.CommandQueue))
		time.Sleep(nextGameTime + moveTime - time.Second)

		ana.gets(protocol.CodeForbidden, typed(`{"type":"reset","options":{"variant":"misere"}}`))
		cy.must(typed(`{"type":"reset","options":{"variant":"misere","first":"O"}}`))
		time.Sleep(time.Second)
		ana.sawEnding(protocol.O, protocol.ReasonAbandoned)
		time.Sleep(nextGameTime)
		equal(t, ana.order(), "Bo Ana |")
	})
}

func TestThePlayersOfAnUnratedRoomTurnTheQueueOn(t *testing.T) {
	turnOn := typed(`{"type":"set_rotation","rotation":"Winner_Stays"}`)
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		tb.play(ana, bo, 4)
		cy := tb.watch("Cy")
		cy.gets(protocol.CodeForbidden, command(protocol.CommandQueue))
		cy.gets(protocol.CodeNotSeated, turnOn)
		bo.gets(protocol.CodeBadOptions, typed(`{"type":"set_rotation","rotation":"loser_stays"}`))
		bo.must(turnOn)
		bo.gets(protocol.CodeForbidden, command(protocol.CommandQueue))
		cy.must(command(protocol.CommandQueue))
		equal(t, fmt.Sprint(ana.order(), ana.state().Ply), "Ana Bo | Cy1")
	})
	for _, options := range []protocol.Options{{Rated: true}, {Opponent: protocol.OpponentBot}, {Opponent: protocol.OpponentCrowd}} {
		atTable(t, options, func(tb *table) { tb.join("Ana").gets(protocol.CodeForbidden, turnOn) })
	}
}

func TestTheQueueIsBoundedAndEveryoneKnowsTheirPlace(t *testing.T) {
	atTable(t, winnerStays, func(tb *table) {
		ana, _ := tb.pair()
		var waiting []*visitor
		for i := range protocol.MaxQueue {
			waiting = append(waiting, tb.queue(fmt.Sprint("P", i)))
		}
		tb.watch("Late").gets(protocol.CodeFull, command(protocol.CommandQueue))
		waiting[0].must(command(protocol.CommandUnqueue))
		if err := tb.rooms.Order(tb.Context(), tb.code, room.Order{Kind: room.OrderRemove, Player: playerOf("P1")}); err != nil {
			t.Fatal(err)
		}
		s := ana.state()
		equal(t, fmt.Sprint(len(s.Queue), *s.Queued, waiting[0].place(), waiting[49].place(), s.Queue[0].Name), "10 48 0 48P2")
	})
}
