package mode_test

import (
	"testing"
	"time"

	"tttd/internal/mode/quick"
	"tttd/internal/testkit/roomtest"
	"tttd/protocol"
	"tttd/room"
)

func TestASeekerCannotChangeTheGameThatIsQueuedFor(t *testing.T) {
	roomtest.WithSetup(t, room.Setup{Options: protocol.Options{Rated: true}, Mode: quick.Name}, func(tb *roomtest.Table) {
		tb.Join("Ana").Gets(protocol.CodeForbidden, roomtest.Typed(`{"type":"reset","options":{"variant":"gomoku"}}`))
	})
}

func TestAQuickMatchThatNobodyOpensAbortsItself(t *testing.T) {
	roomtest.WithSetup(t, room.Setup{Options: protocol.Options{Rated: true}, Mode: quick.Name}, func(tb *roomtest.Table) {
		ana := tb.Join("Ana")
		time.Sleep(time.Minute)
		bo := tb.Join("Bo")
		time.Sleep(20 * time.Second)
		ana.Must(roomtest.About(protocol.CommandOffer, protocol.OfferDraw)) // which gains no time
		resume := tb.PlayTime.Stop()
		time.Sleep(time.Minute)
		resume()
		time.Sleep(9 * time.Second)
		bo.SawEnding("", "")
		time.Sleep(2 * time.Second)
		bo.SawEnding("", "aborted")

		ana.Must(roomtest.Command(protocol.CommandReset))
		bo.Must(roomtest.Command(protocol.CommandReset))
		time.Sleep(29 * time.Second)
		ana.Must(roomtest.Move(4))
		time.Sleep(time.Minute)
		bo.SawEnding("", "")
	})
}
