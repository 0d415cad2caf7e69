package room_test

import (
	"fmt"
	"testing"
	"time"

	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

var reset, resign = roomtest.Command("reset"), roomtest.Command("resign")

func startOf(s protocol.State) string { return fmt.Sprint(s.Moves[:s.StartPly]) }

func TestAnOpeningIsPlayedOnceFromEitherSide(t *testing.T) {
	options := protocol.Options{Variant: protocol.Gomoku, Opening: protocol.OpeningBalanced, Clock: minuteClock.Clock}
	roomtest.AtTable(t, options, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		first := ana.State()
		time.Sleep(2 * time.Minute) // no clock runs before a move is made
		roomtest.Equal(tb, fmt.Sprint(ana.State().StartPly, ana.State().Opening, ana.State().Turn), "4balancedO")
		next := func(commands ...protocol.Command) protocol.State {
			for _, command := range append(commands, reset) {
				ana.Must(command)
			}
			return ana.State()
		}
		roomtest.Equal(tb, next(abort).Board, first.Board)
		roomtest.Equal(tb, next(roomtest.Move(0)).Board, first.Board)
		swapped := next(resign)
		roomtest.Equal(tb, startOf(swapped)+string(swapped.Turn), startOf(first)+"X")
		roomtest.Equal(tb, startOf(next(resign)) == startOf(first), false)

		ana.Must(resetTo(`{"variant":"classic"}`))
		roomtest.Equal(tb, ana.State().StartPly, 2)
		ana.Must(resetTo(`{"opening":"None"}`))
		roomtest.Equal(tb, ana.State().StartPly, 0)
	})
}

func TestEveryGameReturnsToAPositionThatWasSetUp(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{Moves: &[]int{4}}, func(tb *roomtest.Table) {
		ana, _ := tb.Pair()
		for _, command := range []protocol.Command{roomtest.Move(0), resign} {
			ana.Must(command)
			ana.Must(reset)
			roomtest.Equal(tb, ana.State().Board+string(ana.State().Turn), "....O....X")
		}
		ana.Must(resetTo(`{"clock":{"initial_ms":60000}}`))
		roomtest.Equal(tb, ana.State().StartPly, 1)
		ana.Must(resetTo(`{"variant":"misere"}`))
		roomtest.Equal(tb, ana.State().StartPly, 0)
	})
}

func TestTheSearchForACustomBoardsOpeningsGoesThroughTheGuestsThrottleOnce(t *testing.T) {
	roomtest.AtTable(t, protocol.Options{}, func(tb *roomtest.Table) {
		searches := 0
		session, err := tb.Rooms.Join(tb.Context(), tb.Code, room.Guest{Peer: deaf{}, Throttle: func(work func()) {
			searches++
			work()
		}})
		roomtest.Equal(tb, err, nil)
		for _, command := range []protocol.Command{resetTo(`{"variant":"custom","width":5,"height":4,"k":4,"opening":"balanced"}`), reset} {
			answer := make(chan error, 1)
			session.Do(command, func(err error) { answer <- err })
			roomtest.Equal(tb, <-answer, nil)
		}
		roomtest.Equal(tb, searches, searchesOwed)
		searchesOwed = 0
	})
}

// searchesOwed is 0 when the test runs again in one process, which has kept the openings.
var searchesOwed = 1

type deaf struct{}

func (deaf) SendState([]byte)         {}
func (deaf) Send([]byte)              {}
func (deaf) Close(protocol.CloseCode) {}
