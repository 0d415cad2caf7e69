package room_test

import (
	"encoding/json"
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
)

var abort = roomtest.Command("abort")

func resetTo(options string) protocol.Command {
	return roomtest.Typed(`{"type":"reset","options":` + options + `}`)
}

func TestAResetChangesWhatItNamesAndKeepsTheRest(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Opponent: protocol.OpponentBot, Clock: minuteClock.Clock}, func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		ana.Must(roomtest.Move(4))
		ana.Must(resetTo(`{"variant":"Custom","width":5,"height":4,"k":4}`))
		roomtest.Equal(tb, len(ana.State().Board), 20)
		roomtest.Equal(tb, ana.State().Clock.O, 60_000)
		ana.Must(resetTo(`{"level":"hard","clock":null,"first":"X"}`))
		roomtest.Equal(tb, len(ana.State().Board), 20)
		roomtest.Equal(tb, ana.State().Clock, nil)
		roomtest.Equal(tb, ana.State().Seats.X.Bot, protocol.Hard)
		roomtest.Equal(tb, ana.State().Turn, protocol.X)
		ana.Gets(protocol.CodeBadOptions, resetTo(`{"k":9}`))
		ana.Must(resetTo(`{"variant":"ultimate"}`))
		roomtest.Equal(tb, len(ana.State().Board), 81)

		first := tb.Store.EndedGames()[0]
		roomtest.Equal(tb, first.Variant, protocol.Classic)
		roomtest.Equal(tb, tb.Store.EndedGames()[1].Players.X.Bot, protocol.Medium)
	})
}

func TestInARatedRoomAnotherGameNeedsConsent(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Rated: true}, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		ana.Gets(protocol.CodeBadOptions, resetTo(`{"level":"hard"}`))
		ana.Must(resetTo(`{"variant":"gomoku"}`))
		roomtest.Equal(tb, roomtest.Field(bo.State(), "offer", "options", "variant"), `"gomoku"`)
		bo.Gets(protocol.CodeStale, roomtest.Typed(`{"type":"accept","kind":"reset","options":{}}`))

		bo.Must(resetTo(`{}`)) // a rematch is another offer, and no consent
		roomtest.Equal(tb, roomtest.Field(ana.State(), "offer"), `{"by":"X","kind":"reset"}`)
		ana.Must(resetTo(`{"variant":"misere"}`))
		roomtest.Equal(tb, bo.State().Game, 1)
		bo.Must(roomtest.About(protocol.CommandAccept, protocol.OfferReset))
		roomtest.Equal(tb, ana.State().Variant, protocol.Misere)
	})
}

func TestAbortingIsForSomebodyWhoHasNotMoved(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Rated: true}, func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		ana.Gets(protocol.CodeNotStarted, abort)
		bo := tb.Join("Bo")
		ana.Must(roomtest.Move(4))
		ana.Gets(protocol.CodeForbidden, abort)
		bo.Must(abort)
		ana.SawEnding("", "aborted")
		roomtest.Equal(tb, ana.State().Score, protocol.Score{})
		bo.Gets(protocol.CodeGameOver, abort)
	})
}

func parsed(options string) protocol.Options {
	var o protocol.Options
	if err := json.Unmarshal([]byte(options), &o); err != nil {
		panic(err)
	}
	o, _ = o.Normalize()
	return o
}

func TestTheOpponentMayOpen(t *testing.T) {
	for _, options := range []string{`{"opponent_opens":true}`, `{"opponent_opens":true,"opponent":"bot"}`} {
		roomtest.AtTable(t, parsed(options), func(tb *roomtest.Table) {
			ana, _ := tb.Pair()
			roomtest.Equal(tb, ana.HeldMarks(), "X")
			roomtest.Equal(tb, ana.State().Turn, protocol.O)
		})
	}
}

func TestARoomStartsFromMovesThatAreNobodysOwn(t *testing.T) {
	roomtest.AtTable(t, parsed(`{"opponent":"bot","moves":[4,0,8],"clock":{"initial_ms":1000,"increment_ms":0}}`), func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		time.Sleep(time.Minute)
		roomtest.Equal(tb, ana.State().Board, "X...O...O")
		roomtest.Equal(tb, ana.HeldMarks(), "X")
		roomtest.Equal(tb, ana.State().Turn, protocol.X)
		ana.Gets(protocol.CodeIllegalMove, askTakeback)
		ana.Must(roomtest.Move(2))
		ana.Must(askTakeback)
		roomtest.Equal(tb, ana.State().Ply, 3)
		ana.Must(roomtest.Command(protocol.CommandReset))
		roomtest.Equal(tb, ana.State().Ply, 3)
		roomtest.Equal(tb, roomtest.Field(tb.Store.EndedGames()[0], "start_ply"), "3")
	})
}
