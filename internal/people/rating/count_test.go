package rating

import (
	"context"
	"fmt"
	"testing"

	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

func TestOnlyAGameInWhichBothMovedCountsAndADamagedOneHoldsUpNoOther(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		play := func(ending protocol.CommandType, moves int) string {
			code := testbed.Must(b.Registry.Create(b.Context(), room.Setup{Options: protocol.Options{Rated: true}}))
			players := []string{"ana", "bo"}
			for _, player := range players {
				b.Act(code, player, protocol.CommandSit)
			}
			for cell := range moves {
				b.OK(b.Registry.Act(b.Context(), code, players[cell%2], protocol.Command{Type: protocol.CommandMove, Cell: &cell}))
			}
			b.Act(code, "bo", ending)
			b.Act(code, "ana", protocol.CommandReset)
			return code
		}
		b.Exec(`UPDATE games SET record = 'garbage' WHERE room = ?`, play(protocol.CommandResign, 2))
		b.Go(func(ctx context.Context) { Follow(ctx, b.Hub, b.Store) })
		play(protocol.CommandResign, 1)
		play(protocol.CommandReset, 2)
		play(protocol.CommandResign, 2)
		b.Pass(0)

		best := testbed.Must(Leaderboard(b.Context(), b.Store, "", 9)).Players[0]
		testbed.Equal(b, "the leader", fmt.Sprint(best.Player, best.Wins, best.Draws, best.Losses), "ana1 0 0")
		testbed.Equal(b, "games left to rate", len(testbed.Must(b.Store.GamesToRate(b.Context(), 9))), 0)
	})
}
