package room_test

import (
	"testing"
	"time"

	"tttd/protocol"
)

var (
	offerDraw      = about(protocol.CommandOffer, protocol.OfferDraw)
	acceptDraw     = about(protocol.CommandAccept, protocol.OfferDraw)
	askTakeback    = about(protocol.CommandOffer, protocol.OfferTakeback)
	acceptTakeback = about(protocol.CommandAccept, protocol.OfferTakeback)
)

func TestDrawOffers(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		bo.gets(protocol.CodeNoOffer, acceptDraw)
		ana.must(offerDraw)
		ana.gets("", offerDraw)
		ana.gets(protocol.CodeNoOffer, acceptDraw)
		bo.gets(protocol.CodeNoOffer, acceptTakeback)
		ana.must(move(4))
		equal(tb, *bo.state().Offer, protocol.Offer{Kind: protocol.OfferDraw, By: protocol.O})
		bo.must(move(0))
		bo.gets(protocol.CodeNoOffer, acceptDraw)

		ana.must(offerDraw)
		bo.must(about(protocol.CommandDecline, protocol.OfferDraw))
		equal(tb, ana.state().Offer, nil)
		bo.must(offerDraw)
		ana.must(acceptDraw)
		bo.sawEnding("", protocol.ReasonAgreed)
	})
}

func TestATakebackReturnsToBeforeTheAskersLastMove(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		ana.gets(protocol.CodeIllegalMove, askTakeback)
		tb.play(ana, bo, 4, 0, 8, 2)
		ana.must(askTakeback)
		bo.must(acceptTakeback)
		equal(tb, bo.state().Board, "X...O....")
		bo.must(askTakeback)
		ana.must(acceptTakeback)
		equal(tb, bo.state().Board+string(bo.state().Turn), "....O....X")
	})
}

func TestAnOfferLeavesWithItsSender(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(offerDraw)
		ana.must(command(protocol.CommandStand))
		equal(tb, bo.state().Offer, nil)
		tb.join("Cy")
		bo.gets(protocol.CodeNoOffer, acceptDraw)
	})
}

func TestARatedRoomNeedsConsent(t *testing.T) {
	atTable(t, protocol.Options{Rated: true}, func(tb *table) {
		ana, bo := tb.pair()
		ana.must(move(4))
		ana.must(command(protocol.CommandReset))
		ana.gets("", command(protocol.CommandReset))
		equal(tb, bo.state().Game, 1)
		bo.must(command(protocol.CommandReset))
		equal(tb, bo.state().Game, 2)
		equal(tb, bo.state().Previous.ResetBy, protocol.O)

		bo.Leave()
		ana.gets(protocol.CodeForbidden, command(protocol.CommandClaimWin))
		time.Sleep(time.Minute)
		ana.gets(protocol.CodeForbidden, command(protocol.CommandFreeSeat))
		ana.must(command(protocol.CommandClaimWin))
		ana.sawEnding(protocol.O, protocol.ReasonAbandoned)

		bo = tb.join("Bo")
		bo.must(command(protocol.CommandReset))
		ana.must(about(protocol.CommandAccept, protocol.OfferReset))
		ana.must(command(protocol.CommandStand))
		bo.sawEnding(protocol.X, protocol.ReasonResigned)
		equal(tb, tb.store.endedGames()[2].Players.O.Name, "Ana")
	})
}

func TestABotInTheEmptySeat(t *testing.T) {
	atTable(t, protocol.Options{Rated: true}, func(tb *table) {
		ana := tb.join("Ana")
		call := protocol.Command{Type: protocol.CommandCallBot, Level: protocol.Hard}
		ana.must(call)
		ana.gets(protocol.CodeFull, call)
		bot := ana.state().Seats.X
		equal(tb, bot.Bot, protocol.Hard)
		equal(tb, presenceOf(bot), "online")
		if ana.state().Rated {
			t.Error("the room is rated, want it unrated with a bot in it")
		}

		ana.must(move(4))
		equal(tb, tb.rooms.Act(tb.Context(), tb.code, bot.Player, move(0)), nil)
		ana.must(askTakeback)
		equal(tb, ana.state().Ply, 0)
		ana.must(command(protocol.CommandFreeSeat))
		equal(tb, tb.join("Bo").marks(), "X")
	})
}

func TestARefusedOfferCannotBeRepeatedAtWill(t *testing.T) {
	for _, kind := range []protocol.OfferKind{protocol.OfferDraw, protocol.OfferTakeback, protocol.OfferReset} {
		atTable(t, protocol.Options{Rated: true, Variant: protocol.Gomoku}, func(tb *table) {
			ana, bo := tb.pair()
			offer := about(protocol.CommandOffer, kind)
			for round := range 3 {
				tb.play(ana, bo, 2*round, 100+2*round)
				ana.must(offer)
				bo.must(about(protocol.CommandDecline, kind))
				ana.gets(protocol.CodeForbidden, offer)
			}
			tb.rooms.Unload()
			ana, bo = tb.pair()
			tb.play(ana, bo, 50, 60)
			ana.gets(protocol.CodeForbidden, offer)
			bo.must(offer)

			bo.must(command(protocol.CommandResign))
			ana.must(command(protocol.CommandReset))
			equal(tb, field(bo.state(), "offer", "kind"), `"reset"`)
		})
	}
}

func TestOffersCannotBeSwappedBackAndForth(t *testing.T) {
	atTable(t, protocol.Options{}, func(tb *table) {
		ana, bo := tb.pair()
		tb.play(ana, bo, 4, 0)
		ana.must(offerDraw)
		ana.must(askTakeback)
		ana.gets(protocol.CodeForbidden, offerDraw)
		bo.must(offerDraw)
		ana.gets(protocol.CodeForbidden, askTakeback)
	})
}
