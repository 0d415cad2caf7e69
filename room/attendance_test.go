package room_test

import (
	"testing"
	"time"

	"tttd/internal/mode/match"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

var ratedBlitz = protocol.Options{Rated: true, Clock: &protocol.TimeControl{InitialMS: 90_000}}

func setHidden(hidden bool) protocol.Command {
	return protocol.Command{Type: protocol.CommandSetHidden, Hidden: hidden}
}

func TestNoClockRunsAgainstAFriendWhoHasNotSeenTheGame(t *testing.T) {
	for _, how := range []string{"has left", "has locked her phone"} {
		roomtest.AtTable(t, minuteClock, func(tb *roomtest.Table) {
			ana, bo := tb.Pair()
			tb.Play(ana, bo, 0, 3, 1, 4, 2)
			comeBack := func() { ana.Must(setHidden(false)) }
			if how == "has left" {
				ana.Leave()
				comeBack = func() { tb.Join("Ana") }
			} else {
				ana.Must(setHidden(true))
			}
			bo.Must(roomtest.Command(protocol.CommandReset))
			bo.Must(roomtest.Move(4))
			tb.Rooms.Unload()
			if bo = tb.Join("Bo"); how != "has left" {
				ana = tb.MustEnter(room.Guest{Token: roomtest.TokenOf("Ana"), Hidden: true})
			}
			time.Sleep(time.Hour)
			roomtest.Equal(tb, *bo.State().Clock, protocol.Clock{O: 60_000, X: 60_000})
			roomtest.Equal(tb, bo.State().Seats.O.Unseen, true)
			bo.Gets(protocol.CodeForbidden, roomtest.Command(protocol.CommandFreeSeat))

			comeBack()
			roomtest.Equal(tb, *bo.State().Clock, protocol.Clock{O: 60_000, X: 60_000, Running: protocol.O})
			time.Sleep(time.Minute)
			bo.SawEnding(protocol.X, protocol.ReasonTimeout)
		})
	}
}

func TestATournamentsClockRunsWhetherOrNotItsGameWasSeen(t *testing.T) {
	setup := match.Setup("CUP", minuteClock, 0, roomtest.PlayerOf("Ana"), roomtest.PlayerOf("Bo"))
	roomtest.WithSetup(t, setup, func(tb *roomtest.Table) {
		tb.Join("Bo").Leave()
		ana := tb.Join("Ana")
		ana.Must(roomtest.Move(4))
		time.Sleep(time.Minute)
		ana.SawEnding(protocol.O, protocol.ReasonTimeout)
		roomtest.Equal(tb, ana.State().Seats.X.Unseen, true) // which is now about the result
	})
}

func TestAWinIsClaimedOnlyFromSomebodyWhoHasSeenTheGameAndHadAMinuteToMove(t *testing.T) {
	roomtest.AtTable(t, ratedBlitz, func(tb *roomtest.Table) {
		claim := roomtest.Command(protocol.CommandClaimWin)
		tb.Join("Ana").Leave()
		bo := tb.Join("Bo")
		time.Sleep(time.Hour)
		bo.Gets(protocol.CodeForbidden, claim)

		ana := tb.Join("Ana")
		ana.Must(roomtest.Move(4))
		ana.Leave()
		time.Sleep(80 * time.Second)
		bo.Gets(protocol.CodeForbidden, claim)
		bo.Must(roomtest.Move(0))
		time.Sleep(time.Minute - time.Millisecond)
		bo.Gets(protocol.CodeForbidden, claim)
		time.Sleep(time.Millisecond)
		bo.Must(claim)
	})
}

func TestWhereTheWinnerStaysAGameWaitsForALockedPhoneOnlyIfNobodyElseDoes(t *testing.T) {
	options := minuteClock
	options.Rotation = protocol.WinnerStays
	roomtest.AtTable(t, options, func(tb *roomtest.Table) {
		ana, bo := tb.Pair()
		tb.Play(ana, bo, 0, 3, 1, 4, 2)
		ana.Must(setHidden(true))
		time.Sleep(5 * time.Second)
		bo.Must(roomtest.Move(4))
		time.Sleep(time.Hour)
		bo.SawEnding("", "")
		tb.Join("Cy").Must(roomtest.Command(protocol.CommandQueue))
		time.Sleep(30 * time.Second)
		bo.SawEnding(protocol.X, protocol.ReasonAbandoned)
	})
}
