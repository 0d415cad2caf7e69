package room_test

import (
	"testing"
	"time"

	"tttd/protocol"
	"tttd/room"
)

var abort = command("abort")

func resetTo(options string) protocol.Command {
	return typed(`{"type":"reset","options":` + options + `}`)
}

func TestAResetChangesWhatItNamesAndKeepsTheRest(t *testing.T) {
	atTable(t, protocol.Options{Opponent: protocol.OpponentBot, Clock: minuteClock.Clock}, func(tb *table) {
		ana := tb.join("Ana")
		ana.must(move(4))
		ana.must(resetTo(`{"variant":"Custom","width":5,"height":4,"k":4}`))
		equal(tb, len(ana.state().Board), 20)
		equal(tb, ana.state().Clock.O, 60_000)
		ana.must(resetTo(`{"level":"hard","clock":null,"first":"X"}`))
		equal(tb, len(ana.state().Board), 20)
		equal(tb, ana.state().Clock, nil)
		equal(tb, ana.state().Seats.X.Bot, protocol.Hard)
		equal(tb, ana.state().Turn, protocol.X)
		ana.gets(protocol.CodeBadOptions, resetTo(`{"k":9}`))
		ana.must(resetTo(`{"variant":"ultimate"}`))
		equal(tb, len(ana.state().Board), 81)

		first := tb.store.endedGames()[0]
		equal(tb, first.Variant, protocol.Classic)
		equal(tb, tb.store.endedGames()[1].Players.X.Bot, protocol.Medium)
	})
}

func TestInARatedRoomAnotherGameNeedsConsent(t *testing.T) {
	atTable(t, protocol.Options{Rated: true}, func(tb *table) {
		ana, bo := tb.pair()
		ana.gets(protocol.CodeBadOptions, resetTo(`{"level":"hard"}`))
		ana.must(resetTo(`{"variant":"gomoku"}`))
		equal(tb, field(bo.state(), "offer", "options", "variant"), `"gomoku"`)
		bo.gets(protocol.CodeStale, typed(`{"type":"accept","kind":"reset","options":{}}`))

		bo.must(resetTo(`{}`)) // a rematch is another offer, and no consent
		equal(tb, field(ana.state(), "offer"), `{"by":"X","kind":"reset"}`)
		ana.must(resetTo(`{"variant":"misere"}`))
		equal(tb, bo.state().Game, 1)
		bo.must(about(protocol.CommandAccept, protocol.OfferReset))
		equal(tb, ana.state().Variant, protocol.Misere)
	})
}

func TestASeekerCannotChangeTheGameThatIsQueuedFor(t *testing.T) {
	withSetup(t, room.Setup{Options: protocol.Options{Rated: true}, Quick: true}, func(tb *table) {
		tb.join("Ana").gets(protocol.CodeForbidden, resetTo(`{"variant":"gomoku"}`))
	})
}

func TestAbortingIsForSomebodyWhoHasNotMoved(t *testing.T) {
	atTable(t, protocol.Options{Rated: true}, func(tb *table) {
		ana := tb.join("Ana")
		ana.gets(protocol.CodeNotStarted, abort)
		bo := tb.join("Bo")
		ana.must(move(4))
		ana.gets(protocol.CodeForbidden, abort)
		bo.must(abort)
		ana.sawEnding("", "aborted")
		equal(tb, ana.state().Score, protocol.Score{})
		bo.gets(protocol.CodeGameOver, abort)
	})
	withSetup(t, room.Setup{Tournament: "HB3NPD"}, func(tb *table) {
		ana, _ := tb.pair()
		ana.gets(protocol.CodeForbidden, abort)
	})
}

func TestAQuickMatchThatNobodyOpensAbortsItself(t *testing.T) {
	withSetup(t, room.Setup{Options: protocol.Options{Rated: true}, Quick: true}, func(tb *table) {
		ana := tb.join("Ana")
		time.Sleep(time.Minute)
		bo := tb.join("Bo")
		time.Sleep(20 * time.Second)
		ana.must(offerDraw) // which gains no time
		resume := tb.playTime.stop()
		time.Sleep(time.Minute)
		resume()
		time.Sleep(9 * time.Second)
		bo.sawEnding("", "")
		time.Sleep(2 * time.Second)
		bo.sawEnding("", "aborted")

		ana.must(command(protocol.CommandReset))
		bo.must(command(protocol.CommandReset))
		time.Sleep(29 * time.Second)
		ana.must(move(4))
		time.Sleep(time.Minute)
		bo.sawEnding("", "")
	})
}

func parsed(options string) protocol.Options {
	o, err := protocol.ParseOptions([]byte(options))
	if err != nil {
		panic(err)
	}
	return o
}

func TestTheOpponentMayOpen(t *testing.T) {
	for _, options := range []string{`{"opponent_opens":true}`, `{"opponent_opens":true,"opponent":"bot"}`} {
		atTable(t, parsed(options), func(tb *table) {
			ana, _ := tb.pair()
			equal(tb, ana.marks(), "X")
			equal(tb, ana.state().Turn, protocol.O)
		})
	}
}

func TestARoomStartsFromMovesThatAreNobodysOwn(t *testing.T) {
	atTable(t, parsed(`{"opponent":"bot","moves":[4,0,8],"clock":{"initial_ms":1000,"increment_ms":0}}`), func(tb *table) {
		ana := tb.join("Ana")
		time.Sleep(time.Minute)
		equal(tb, ana.state().Board, "X...O...O")
		equal(tb, ana.marks(), "X")
		equal(tb, ana.state().Turn, protocol.X)
		ana.gets(protocol.CodeIllegalMove, askTakeback)
		ana.must(move(2))
		ana.must(askTakeback)
		equal(tb, ana.state().Ply, 3)
		ana.must(command(protocol.CommandReset))
		equal(tb, ana.state().Ply, 0)
		equal(tb, field(tb.store.endedGames()[0], "start_ply"), "3")
	})
}
