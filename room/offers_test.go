package room_test

import (
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
)

var (
	offerDraw      = roomtest.About(protocol.CommandOffer, protocol.OfferDraw)
	acceptDraw     = roomtest.About(protocol.CommandAccept, protocol.OfferDraw)
	askTakeback    = roomtest.About(protocol.CommandOffer, protocol.OfferTakeback)
	acceptTakeback = roomtest.About(protocol.CommandAccept, protocol.OfferTakeback)
)

func TestDrawOffers(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		bo.Gets(protocol.CodeNoOffer, acceptDraw)
		ana.Must(offerDraw)
		ana.Gets("", offerDraw)
		ana.Gets(protocol.CodeNoOffer, acceptDraw)
		bo.Gets(protocol.CodeNoOffer, acceptTakeback)
		ana.Must(roomtest.Move(4))
		roomtest.Equal(tb, *bo.State().Offer, protocol.Offer{Kind: protocol.OfferDraw, By: protocol.O})
		bo.Must(roomtest.Move(0))
		bo.Gets(protocol.CodeNoOffer, acceptDraw)

		ana.Must(offerDraw)
		bo.Must(roomtest.About(protocol.CommandDecline, protocol.OfferDraw))
		roomtest.Equal(tb, ana.State().Offer, nil)
		bo.Must(offerDraw)
		ana.Must(acceptDraw)
		bo.SawEnding("", protocol.ReasonAgreed)
	})
}

func TestATakebackReturnsToBeforeTheAskersLastMove(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Gets(protocol.CodeIllegalMove, askTakeback)
		tb.Play(ana, bo, 4, 0, 8, 2)
		ana.Must(askTakeback)
		bo.Must(acceptTakeback)
		roomtest.Equal(tb, bo.State().Board, "X...O....")
		bo.Must(askTakeback)
		ana.Must(acceptTakeback)
		roomtest.Equal(tb, bo.State().Board+string(bo.State().Turn), "....O....X")
	})
}

func TestAnOfferLeavesWithItsSender(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(offerDraw)
		ana.Must(roomtest.Command(protocol.CommandStand))
		roomtest.Equal(tb, bo.State().Offer, nil)
		tb.Join("Cy")
		bo.Gets(protocol.CodeNoOffer, acceptDraw)
	})
}

func TestARatedRoomNeedsConsent(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Rated: true, Clock: &protocol.TimeControl{InitialMS: 3_600_000}}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Must(roomtest.Move(4))
		ana.Must(roomtest.Command(protocol.CommandReset))
		ana.Gets("", roomtest.Command(protocol.CommandReset))
		roomtest.Equal(tb, bo.State().Game, 1)
		bo.Must(roomtest.Command(protocol.CommandReset))
		roomtest.Equal(tb, bo.State().Game, 2)
		roomtest.Equal(tb, bo.State().Previous.ResetBy, protocol.O)

		bo.Leave()
		ana.Must(roomtest.Move(4))
		ana.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandClaimWin))
		time.Sleep(time.Minute)
		ana.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandFreeSeat))
		ana.Must(roomtest.Command(protocol.CommandClaimWin))
		ana.SawEnding(protocol.O, protocol.ReasonAbandoned)

		bo = tb.Join("Bo")
		bo.Must(roomtest.Command(protocol.CommandReset))
		ana.Must(roomtest.About(protocol.CommandAccept, protocol.OfferReset))
		ana.Must(roomtest.Command(protocol.CommandStand))
		bo.SawEnding(protocol.X, protocol.ReasonResigned)
		roomtest.Equal(tb, tb.Store.EndedGames()[2].Players.O.Player, roomtest.PlayerOf("Ana").Player)
	})
}

func TestABotInTheEmptySeat(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Rated: true}, func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		call := protocol.Command{Type: protocol.CommandCallBot, Level: protocol.Hard}
		ana.Must(call)
		ana.Gets(protocol.CodeFull, call)
		bot := ana.State().Seats.X
		roomtest.Equal(tb, bot.Bot, protocol.Hard)
		roomtest.Equal(tb, presenceOf(bot), "online")
		if ana.State().Rated {
			t.Error("the room is rated, want it unrated with a bot in it")
		}

		ana.Must(roomtest.Move(4))
		roomtest.Equal(tb, tb.Rooms.Act(tb.Context(), tb.Code, bot.Player, roomtest.Move(0)), nil)
		ana.Must(askTakeback)
		roomtest.Equal(tb, ana.State().Ply, 0)
		ana.Must(roomtest.Command(protocol.CommandFreeSeat))
		roomtest.Equal(tb, tb.Join("Bo").HeldMarks(), "X")
	})
}

func TestARefusedOfferCannotBeRepeatedAtWill(t *testing.T) {
	for _, kind := range []protocol.OfferKind{protocol.OfferDraw, protocol.OfferTakeback, protocol.OfferReset} {
		roomtest.AtTable(t, protocol.Options{Rated: true, Variant: protocol.Gomoku}, func(tb *roomtest.Table) {
			ana, bo := tb.Pair()
			offer := roomtest.About(protocol.CommandOffer, kind)
			for round := range 3 {
				tb.Play(ana, bo, 2*round, 100+2*round)
				ana.Must(offer)
				bo.Must(roomtest.About(protocol.CommandDecline, kind))
				ana.Gets(protocol.CodeForbidden, offer)
			}
			tb.Rooms.Unload()
			ana, bo = tb.Pair()
			tb.Play(ana, bo, 50, 60)
			ana.Gets(protocol.CodeForbidden, offer)
			bo.Must(offer)

			bo.Must(roomtest.Command(protocol.CommandResign))
			ana.Must(roomtest.Command(protocol.CommandReset))
			roomtest.Equal(tb, roomtest.Field(bo.State(), "offer", "kind"), `"reset"`)
		})
	}
}

func TestOffersCannotBeSwappedBackAndForth(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 4, 0)
		ana.Must(offerDraw)
		ana.Must(askTakeback)
		ana.Gets(protocol.CodeForbidden, offerDraw)
		bo.Must(offerDraw)
		ana.Gets(protocol.CodeForbidden, askTakeback)
	})
}
