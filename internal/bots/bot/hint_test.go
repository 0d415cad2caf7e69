package bot

import (
	"testing"

	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

func TestTheHintForAnEmptyBoardIsTheCentre(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		options := testbed.Must(protocol.Options{Opponent: protocol.OpponentLocal, Variant: "gomoku"}.Normalize())
		code := testbed.Must(b.Registry.Create(b.Context(), room.Setup{Options: options}))
		b.Join(code, "Ana")

		// A bot would open on any of nine cells, so one hint could be right by chance.
		for range 10 {
			testbed.Equal(t, "cell", testbed.Must(Hint(b.Stored(code))).Cell, 112)
		}
	})
}
