package bot

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"tttd/internal/testkit/testbed"
	"tttd/protocol"
	"tttd/room"
)

func TestABotWhoseMoveIsRefusedTriesAgain(t *testing.T) {
	testbed.Run(t, func(b *testbed.Bed) {
		var tries atomic.Int32
		players := NewPlayers(runningPool(b.T), func(ctx context.Context, code, player string, command protocol.Command) error {
			if tries.Add(1) <= 3 {
				return protocol.Errorf(protocol.CodeIllegalMove, "refused, with no change to the room")
			}
			return b.Registry.Act(ctx, code, player, command)
		})
		b.Go(func(ctx context.Context) { players.Follow(ctx, b.Hub, b.Store) })
		options := testbed.Must(protocol.Options{Opponent: protocol.OpponentBot, OpponentOpens: true}.Normalize())
		code := testbed.Must(b.Registry.Create(b.Context(), room.Setup{Options: options}))
		b.Join(code, "Ana")

		b.Pass(5 * time.Second)
		testbed.Equal(t, "moves", len(b.Stored(code).Game.Moves), 1)
		testbed.Equal(t, "tries", tries.Load(), 4)
	})
}
